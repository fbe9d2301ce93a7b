#include "cli/check/bundle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <set>

#include "checker/verifier/sha256.hpp"
#include "checker/verifier/verifier.hpp"
#include "cli/application.hpp"
#include "cli/supervisor.hpp"

namespace warrant::cli {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

class BundleCheck {
 public:
  BundleCheck(const fs::path& folder, double seconds) : folder_(fs::weakly_canonical(folder)), seconds_(seconds) {}

  int run(const std::string& manifest_text) {
    const json manifest = json::parse(manifest_text);
    sums_ = manifest.at("sha256");
    for (const auto& [path, sum] : sums_) attempt([&] { require_sum(path, sum); });
    attempt([&] { require_in("verify.sh", sha256(manifest_text), "manifest.json was changed"); });
    for (const json& file : manifest.value("files", json::array()))
      attempt([&] { declare(inside(file.at("file").get<std::string>()), file.value("left_out", json::array())); });
    for (const json& goal : manifest.at("goals")) attempt([&] { check_goal(goal); });
    if (faults_ > 0) {
      fmt::print(stderr, "NOT VERIFIED: {} failed\n", faults_);
      return exit_refuted;
    }
    const std::string caveats = doubts_ == 0 ? "" : fmt::format(", with a caveat on {} (see above)", doubts_);
    const std::string outcome =
        accepted_ == 0 ? "Nothing is certified, though the files are whole" : "Verified" + caveats;
    const auto left_out = std::ranges::count_if(declared_, [&](const auto& goal) { return !reported_.contains(goal); });
    print(fmt::format("{}: {} certified, {} without a certificate{}\n", outcome, accepted_, unchecked_,
                      left_out == 0 ? "" : fmt::format(", {} left out of the report", left_out)));
    return exit_success;
  }

 private:
  void attempt(const std::function<void()>& check) {
    try {
      check();
    } catch (const std::runtime_error& error) {
      const std::string_view reason = error.what();
      fmt::print(stderr, "FAILED: {}\n", printable(reason.substr(0, reason.find('\n'))));
      ++faults_;
    }
  }

  void declare(const fs::path& source, const std::vector<std::string>& goals) {
    for (const std::string& name : goals) declared_.emplace(source, name);
  }

  // The manifest is a stranger's, so it may name nothing but plain files inside its own folder.
  [[nodiscard]] fs::path inside(const fs::path& relative) const {
    fs::path path = fs::weakly_canonical(folder_ / relative);
    if (*path.lexically_relative(folder_).begin() == ".." || !fs::is_regular_file(path))
      throw checker::Rejection(fmt::format("{} is not a file of the report", relative.string()));
    return path;
  }

  const std::string& text_of(const std::string& path) {
    if (!texts_.contains(path)) texts_[path] = read_file(inside(path), SIZE_MAX);
    return texts_[path];
  }

  void require_sum(const std::string& path, const std::string& sum) const {
    if (sha256(read_file(inside(path), SIZE_MAX)) != sum) throw checker::Rejection(path + " was changed");
  }

  void require_listed(const fs::path& path) const {
    const std::string relative = inside(path).lexically_relative(folder_);
    if (!sums_.contains(relative)) throw checker::Rejection(relative + " is read, but has no sum in the manifest");
  }

  void require_in(const std::string& path, const std::string& words, const std::string& fault) {
    if (text_of(path).find(words) == std::string::npos) throw checker::Rejection(fault);
  }

  Verifier& verifier_of(const fs::path& source) { return verifiers_.try_emplace(source, source).first->second; }

  Claim verified(const json& goal, const fs::path& source) {
    const std::string path = goal.at("certificate");
    const Phase phase("checking " + path, seconds_);
    std::string certificate = read_file(inside(path), SIZE_MAX);
    const checker::Statement statement = statement_in(certificate);
    if (statement.goal.name != goal.at("name").get<std::string>() ||
        to_string(statement.verdict) != goal.at("verdict").get<std::string>() ||
        json(statement.parameters) != goal.at("parameters")) {
      throw checker::Rejection("it is about another goal, verdict or parameter");
    }
    if (!statement.goals_file.empty()) require_listed(source.parent_path() / statement.goals_file);
    Claim claim = verifier_of(source).verify(std::move(certificate));
    // The goals behind a finding are made up by the prover, and are printed as such.
    if (!claim.declared && !goal.contains("finding")) throw checker::Rejection("it is about a query of its own");
    for (const SourcePtr& read : claim.model->sources) require_listed(read->path());
    return claim;
  }

  // Only a claim about numbers has a verdict and no certificate.
  void require_numbers(const std::string& name, const fs::path& source) {
    const Phase phase("reading " + source.string(), seconds_);
    if (!verifier_of(source).claim({{name}}).goal.goal().about_numbers())
      throw checker::Rejection("it has no certificate");
  }

  // Prints what is established. Returns whether there is a caveat on it.
  bool establish(const json& goal, const std::string& id, const std::string& verdict) {
    const fs::path source = inside(goal.at("file").get<std::string>());
    reported_.emplace(source, goal.at("name").get<std::string>());
    // The manifest chooses the source too, and the same formula may hold of another program.
    const std::string source_line = fmt::format("  source: {}\n", on_one_line(source.lexically_relative(folder_)));
    if (goal.at("certificate").is_null()) {
      if (verdict != to_string(Verdict::unknown)) require_numbers(goal.at("name"), source);
      print(fmt::format("{}: reported as {}, with no certificate to check\n{}", on_one_line(id), on_one_line(verdict),
                        source_line));
      ++unchecked_;
      return false;
    }
    const Claim claim = verified(goal, source);
    print(fmt::format("{}: accepted: {}{}", on_one_line(id), to_string(claim), source_line));
    ++accepted_;
    declare(source, claim.model->goal_names());
    const bool unexpected =
        claim.goal.goal().expected == Verdict::refuted && claim.statement.verdict == Verdict::proved;
    if (unexpected) print("  caveat: the source expects it to be refuted\n");
    return unexpected || !claim.goal.goal().caveats.empty() || !claim.model->warnings.empty();
  }

  void check_goal(const json& goal) {
    const std::string id = goal.at("id");
    const std::string verdict = goal.at("verdict");
    const std::string fault = fmt::format("the report does not give {} as {}", id, verdict);
    require_in("index.html", fmt::format("data-verdict-of=\"{}\">{}<", id, verdict), fault);
    require_in("tex/macros.tex", fmt::format("{{{}}}{{verdict}}{{{}}}", id, verdict), fault);
    bool doubted = false;
    try {
      doubted = establish(goal, id, verdict);
    } catch (const std::runtime_error& error) {
      throw checker::Rejection(fmt::format("nothing establishes that {} is {}: {}", id, verdict, error.what()));
    }
    static const std::map<json, std::string_view> remarks{{"vacuous", "the report says that it holds vacuously"},
                                                          {"unfinished", "the report's vacuity check did not finish"},
                                                          {"not checked", "it was not checked for vacuity"}};
    const auto remark = remarks.find(goal.value("vacuity", json()));
    if (remark != remarks.end()) print(printable(fmt::format("  caveat: {}\n", remark->second)));
    doubts_ += doubted || remark != remarks.end() ? 1 : 0;
  }

  fs::path folder_;
  double seconds_;
  std::map<std::string, std::string> sums_;
  std::map<std::string, std::string> texts_;
  std::map<fs::path, Verifier> verifiers_;
  // Goals by source and name. A source that has a certificate is itself asked which goals it has.
  std::set<std::pair<fs::path, std::string>> declared_;
  std::set<std::pair<fs::path, std::string>> reported_;
  std::size_t faults_ = 0;
  std::size_t accepted_ = 0;
  std::size_t unchecked_ = 0;
  std::size_t doubts_ = 0;
};

}  // namespace

int check_bundle(const fs::path& folder, double seconds) {
  const fs::path manifest = folder / "manifest.json";
  try {
    return BundleCheck(folder, seconds).run(read_file(manifest, SIZE_MAX));
  } catch (const json::exception& error) {
    throw InputError({}, manifest.string() + " is not the manifest of a report", error.what());
  }
}

}  // namespace warrant::cli
