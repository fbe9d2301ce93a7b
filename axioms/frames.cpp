#include "axioms/frames.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "logic/limits.hpp"

namespace warrant::axioms {
namespace {

// With a kilobyte for each extension, a pool has 50 MB at most.
constexpr std::size_t max_pool_size = 50'000;

bool is_program(const Term* term) {
  return term->kind >= Term::Kind::action;
}

bool is_constant(Formula formula) {
  return formula->operands.empty() && formula->kind != Term::Kind::atom;
}

}  // namespace

std::size_t size_of(const Term* term) {
  using enum Term::Kind;
  if (term->operands.empty()) return term->kind == atom || term->kind == disjunction ? 1 : 0;
  std::size_t size = std::max<std::size_t>(term->operands.size() - 1, 1);
  for (const Term* operand : term->operands) size += size_of(operand);
  return size;
}

std::vector<const Term*> simpler_terms(const Term* term, Formulas& store) {
  std::vector<const Term*> simpler;
  if (!is_program(term) && term != store.truth()) simpler.push_back(store.truth());
  for (std::size_t i = 0; i < term->operands.size(); ++i) {
    if (is_program((*term)[i]) == is_program(term)) simpler.push_back((*term)[i]);
    std::vector<const Term*> operands = term->operands;
    for (const Term* operand : simpler_terms((*term)[i], store)) {
      operands[i] = operand;
      simpler.push_back(store.compose(term->kind, operands));
    }
  }
  return simpler;
}

// Adds the next size to a pool. It leaves out a term that plainly means the same as another of no greater size.
class Frames::Grower {
 public:
  Grower(Frames& frames, Pool& pool, const Slot& slot, const Poll& poll)
      : material_(frames.material_), worlds_(frames.worlds_), pool_(pool), slot_(slot), poll_(poll) {}

  void grow() {
    for (std::deque<Level>* levels : {&pool_.formulas, &pool_.programs, &pool_.tests}) levels->emplace_back();
    const bool modal = admits(store_.diamond(store_.step(), store_.truth()));
    if (size_ == 0) {
      add(store_.truth());
      for (const Program label : material_.labels()) add(label);
    } else {
      add_boolean();
      if (modal) add_modal();
    }
    pool_.formulas.back().complete = !full();
    if (size_ > 0 && (modal || slot_.type == Type::program)) add_programs();
    pool_.programs.back().complete = pool_.tests.back().complete = !full();
  }

 private:
  [[nodiscard]] bool full() const { return pool_.count >= max_pool_size; }

  [[nodiscard]] bool admits(const Term* term) const {
    return std::ranges::none_of(slot_.vetoes, [&](const Veto& veto) { return veto.forbids(*term, slot_.type); });
  }

  void add(const Term* term, std::initializer_list<const Frame*> parts = {}) {
    if (!admits(term)) return;
    poll_();
    Frame frame{term};
    if (worlds_ != nullptr && !is_program(term)) {
      Valuation valuation(*worlds_);
      for (const Frame* part : parts) valuation.slots.emplace_back(part->term, part);
      frame.extension = valuation.extension(term);
      if (worlds_->exhaustive() && !pool_.extensions.insert(frame.extension).second) return;
    }
    ++pool_.count;
    if (term->kind == Term::Kind::test) pool_.tests.back().frames.push_back(frame);
    (is_program(term) ? pool_.programs : pool_.formulas).back().frames.push_back(std::move(frame));
  }

  // Each pair whose sizes leave one for an operator. With `unordered`, one of each two mirror images.
  void each_pair(const std::deque<Level>& lefts, const std::deque<Level>& rights, bool unordered,
                 const std::function<void(const Frame&, const Frame&)>& visit) const {
    for (std::size_t i = 0; i < size_; ++i) {
      const std::size_t j = size_ - 1 - i;
      if (unordered && i > j) return;
      for (const Frame& left : lefts[i].frames) {
        for (const Frame& right : rights[j].frames) {
          if (full()) return;
          if (!unordered || i < j || &left < &right) visit(left, right);
        }
      }
    }
  }

  void add_boolean() {
    if (size_ == 1) {
      add(store_.falsity());
      for (const Formula atom : material_.atoms()) add(atom);
    }
    for (const Frame& part : pool_.formulas[size_ - 1].frames) {
      if (!full() && !is_constant(part.term) && part.term->kind != Term::Kind::negation)
        add(store_.negation(part.term), {&part});
    }
    each_pair(pool_.formulas, pool_.formulas, true, [&](const Frame& left, const Frame& right) {
      if (is_constant(left.term) || is_constant(right.term)) return;
      add(store_.conjunction({left.term, right.term}), {&left, &right});
      add(store_.disjunction({left.term, right.term}), {&left, &right});
    });
  }

  void add_modal() {
    each_pair(pool_.programs, pool_.formulas, false, [&](const Frame& program, const Frame& after) {
      if (program.term->kind == Term::Kind::sequence) return;
      if (after.term != store_.falsity()) add(store_.diamond(program.term, after.term), {&after});
      if (after.term != store_.truth()) add(store_.box(program.term, after.term), {&after});
    });
  }

  void add_programs() {
    for (const Frame& part : pool_.formulas[size_ - 1].frames) {
      if (!full()) add(store_.test(part.term));
    }
    for (const Frame& part : pool_.programs[size_ - 1].frames) {
      if (!full() && part.term->kind != Term::Kind::star && part.term->kind != Term::Kind::test)
        add(store_.star(part.term));
    }
    each_pair(pool_.programs, pool_.programs, false, [&](const Frame& left, const Frame& right) {
      if (left.term->kind != Term::Kind::sequence) add(store_.sequence({left.term, right.term}));
    });
    each_pair(pool_.programs, pool_.programs, true, [&](const Frame& left, const Frame& right) {
      add(store_.choice({left.term, right.term}));
    });
  }

  Material& material_;
  Formulas& store_ = material_.store;
  Worlds* worlds_;
  Pool& pool_;
  const Slot& slot_;
  const Poll& poll_;
  std::size_t size_ = pool_.formulas.size();
};

const Frames::Level& Frames::of_size(const Slot& slot, std::size_t size, const Poll& poll) {
  std::string key = slot.type == Type::formula ? "formula" : "program";
  for (const Veto& veto : slot.vetoes)
    key += fmt::format("\n{} {} {}", static_cast<int>(veto.kind), veto.every_name, fmt::join(veto.names, " "));
  Pool& pool = pools_[key];
  try {
    while (pool.formulas.size() <= size) Grower(*this, pool, slot, poll).grow();
  } catch (const Stopped&) {
    pools_.erase(key);  // Its last level is half made.
    throw;
  }
  if (slot.type == Type::formula) return pool.formulas[size];
  return slot.only_tests ? pool.tests[size] : pool.programs[size];
}

}  // namespace warrant::axioms
