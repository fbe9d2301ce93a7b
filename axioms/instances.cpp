#include "axioms/instances.hpp"

#include <algorithm>
#include <numeric>

namespace warrant::axioms {
namespace {

constexpr std::size_t max_bindings = 50'000;

using Tuple = std::vector<const Frame*>;

// Each way to give the slots frames whose sizes add up to a total.
class Tuples {
 public:
  // It returns false to stop.
  using Visit = std::function<bool(const Tuple&)>;

  Tuples(const Pattern& pattern, Frames& frames, std::size_t total, const Poll& poll) : total_(total) {
    for (const Slot& slot : pattern.slots) {
      std::vector<const Frames::Level*>& levels = levels_.emplace_back();
      for (std::size_t size = 0; size <= total; ++size) {
        levels.push_back(&frames.of_size(slot, size, poll));
        complete = complete && levels.back()->complete;
      }
    }
  }

  bool complete = true;

  // Whether it got through them all.
  bool each(const Visit& visit) { return extend(total_, visit); }

 private:
  bool extend(std::size_t left, const Visit& visit) {
    const std::size_t slot = tuple_.size();
    if (slot == levels_.size()) return left > 0 || visit(tuple_);
    const std::size_t least = slot + 1 == levels_.size() ? left : 0;
    for (std::size_t size = left + 1; size-- > least;) {
      for (const Frame& frame : levels_[slot][size]->frames) {
        tuple_.push_back(&frame);
        const bool going = extend(left - size, visit);
        tuple_.pop_back();
        if (!going) return false;
      }
    }
    return true;
  }

  std::size_t total_;
  std::vector<std::vector<const Frames::Level*>> levels_;
  Tuple tuple_;
};

// A stride that is prime to the total visits every number once, and any first few are spread evenly.
std::size_t even_stride(std::size_t total) {
  std::size_t stride = total * 618 / 1000 + 1;
  while (std::gcd(stride, total) > 1) ++stride;
  return stride;
}

std::vector<const Term*> terms_of(const Tuple& tuple) {
  return mapped(tuple, [](const Frame* frame) { return frame->term; });
}

// One binding's part in a listing.
struct Share {
  const Form* form;
  const Binding* binding;
  Pattern pattern = {};
  std::vector<Tuple> tuples = {};
};

}  // namespace

std::size_t Instance::size() const {
  std::size_t total = 0;
  for (const Term* frame : frames) total += size_of(frame);
  return total;
}

const Instances::Bindings& Instances::bindings(const Form& form, const Poll& poll) {
  if (const auto known = bindings_.find(&form); known != bindings_.end()) return known->second;
  Bindings found;
  Binder judge(form, material_);
  try {
    Binder(form, material_).each([&](const Binding& binding) {
      poll();
      if (found.all.size() == max_bindings) throw LimitError("too many bindings");
      if (judge.failed(binding) == nullptr) found.all.push_back(binding);
    });
  } catch (const LimitError&) {
    if (found.all.empty()) throw;
    found.complete = false;
  }
  return bindings_[&form] = std::move(found);
}

Instances::Listing Instances::list(const Forms& forms, std::size_t size, std::size_t limit, const Poll& poll) {
  Listing listing;
  std::vector<Share> shares;
  for (const Form* form : forms) {
    const Bindings& found = bindings(*form, poll);
    listing.sampled = listing.sampled || !found.complete;
    for (const Binding& binding : found.all) shares.push_back({form, &binding});
  }
  std::unordered_set<Formula> seen;
  // Returns false once the limit is passed.
  const auto take = [&](const Share& share, const Tuple& tuple) {
    poll();
    const Formula formula = share.pattern.instance(terms_of(tuple), material_.store);
    if (!seen.insert(formula).second) return true;
    if (listing.instances.size() == limit) return false;
    listing.instances.push_back({share.form, *share.binding, terms_of(tuple), formula});
    return true;
  };
  const auto open = [&](Share& share) {
    if (share.pattern.claim != nullptr) return;
    share.pattern = pattern_of(*share.form, *share.binding, material_);
    listing.has_frames = listing.has_frames || !share.pattern.slots.empty();
    for (std::size_t total = 0; total <= size; ++total) {
      Tuples tuples(share.pattern, written_, total, poll);
      const bool all = tuples.each([&](const Tuple& tuple) {
        share.tuples.push_back(tuple);
        return share.tuples.size() <= limit;
      });
      listing.sampled = listing.sampled || !all || !tuples.complete;
    }
  };
  const std::size_t stride = shares.size() > limit ? even_stride(shares.size()) : 1;
  // A fault in a side condition shows with most bindings and few frames. So half of a sample is every frame for some.
  for (std::size_t turn = 0; turn < shares.size() && listing.instances.size() < limit / 2; ++turn) {
    Share& share = shares[turn * stride % shares.size()];
    open(share);
    for (std::size_t i = 0; i < share.tuples.size() && listing.instances.size() < limit / 2; ++i)
      take(share, share.tuples[i]);
  }
  // In each round of the other half, every binding has a turn.
  bool room = true;
  for (std::size_t round = 0, longest = 1; round < longest && room; ++round) {
    for (std::size_t turn = 0; turn < shares.size() && room; ++turn) {
      Share& share = shares[turn * stride % shares.size()];
      open(share);
      const std::size_t count = share.tuples.size();
      longest = std::max(longest, count);
      if (round < count) room = take(share, share.tuples[(turn + round * even_stride(count)) % count]);
    }
  }
  listing.sampled = listing.sampled || !room;
  std::ranges::stable_sort(listing.instances, {}, &Instance::size);
  return listing;
}

Worlds& Instances::worlds(const Poll& poll) {
  if (!worlds_) evaluated_.emplace(material_, &worlds_.emplace(program_, poll));
  return *worlds_;
}

Instances::Sweep Instances::sweep(const Forms& forms, std::size_t size,
                                  const std::function<bool(const Instance&)>& confirm, std::size_t& count,
                                  const Poll& poll) {
  Sweep result;
  const StateSet& core = worlds(poll).core();
  for (const Form* form : forms) {
    if (size > 0 && std::ranges::none_of(form->letters, &Letter::is_frame)) continue;
    const Bindings& found = bindings(*form, poll);
    result.complete = result.complete && found.complete;
    for (const Binding& binding : found.all) {
      const Pattern pattern = pattern_of(*form, binding, material_);
      Tuples tuples(pattern, *evaluated_, size, poll);
      result.complete = result.complete && tuples.complete;
      Valuation valuation(*worlds_);
      for (const Slot& slot : pattern.slots) valuation.slots.emplace_back(slot.term, nullptr);
      const bool all_hold = tuples.each([&](const Tuple& tuple) {
        poll();
        ++count;
        for (std::size_t i = 0; i < tuple.size(); ++i) valuation.slots[i].second = tuple[i];
        if (core.is_subset_of(valuation.extension(pattern.claim))) return true;
        Instance suspect{form, binding, terms_of(tuple), pattern.instance(terms_of(tuple), material_.store)};
        if (confirm(suspect)) result.failure = std::move(suspect);
        return !result.failure;
      });
      if (!all_hold) return result;
    }
  }
  return result;
}

std::vector<Instance> Instances::simpler(const Instance& instance) {
  const Pattern pattern = pattern_of(*instance.form, instance.binding, material_);
  std::vector<Instance> found;
  for (std::size_t i = 0; i < pattern.slots.size(); ++i) {
    for (const Term* frame : simpler_terms(instance.frames[i], material_.store)) {
      if (pattern.slots[i].objection(frame)) continue;
      Instance& next = found.emplace_back(instance);
      next.frames[i] = frame;
      next.formula = pattern.instance(next.frames, material_.store);
    }
  }
  std::ranges::stable_sort(found, {}, &Instance::size);
  return found;
}

Substitution Instances::substitution(const Instance& instance) {
  Substitution letters = substitution_of(*instance.form, instance.binding, material_);
  const Pattern pattern = pattern_of(*instance.form, instance.binding, material_);
  for (std::size_t i = 0; i < pattern.slots.size(); ++i)
    letters.emplace_back(pattern.slots[i].name, to_string(instance.frames[i]));
  return letters;
}

}  // namespace warrant::axioms
