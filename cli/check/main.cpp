#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <set>

#include "cli/application.hpp"
#include "cli/check/verifier.hpp"

namespace warrant::cli {
namespace {

struct CheckCall {
  std::string source;
  std::vector<std::string> certificates;
  std::string goal;
  std::string verdict;
  std::vector<std::string> definitions;
  std::string goals_file;
};

// Parameters and a goals file change what a goal means, so a certificate may not choose them for an expected goal.
void require_settings(const CheckCall& call, const checker::Statement& statement) {
  std::set<std::string> definitions;
  for (const auto& [name, value] : statement.parameters) definitions.insert(fmt::format("{}={}", name, value));
  if (definitions != std::set(call.definitions.begin(), call.definitions.end())) {
    std::string options;
    for (const std::string& definition : definitions) options += " -D " + definition;
    throw checker::Rejection("it is about the source with" + (options.empty() ? " no -D" : options));
  }
  const std::filesystem::path goals = std::filesystem::path(call.source).parent_path() / statement.goals_file;
  std::error_code absent;
  if (statement.goals_file.empty() ? !call.goals_file.empty() : !equivalent(goals, call.goals_file, absent)) {
    throw checker::Rejection("it is about the source with " +
                             (statement.goals_file.empty() ? "no --goals" : "--goals " + goals.string()));
  }
}

void require_expected(const CheckCall& call, const Claim& claim) {
  const checker::Statement& statement = claim.statement;
  if (!call.goal.empty() && (statement.goal.name != call.goal || !claim.declared)) {
    throw checker::Rejection(fmt::format("it is not about the source's goal `{}`", call.goal));
  }
  if (!call.goal.empty() || !call.definitions.empty() || !call.goals_file.empty()) require_settings(call, statement);
  if (!call.verdict.empty() && to_string(statement.verdict) != call.verdict) {
    throw checker::Rejection(fmt::format("its verdict is {}, not {}", to_string(statement.verdict), call.verdict));
  }
}

int check_all(const CheckCall& call) {
  Verifier verifier(call.source);
  int status = exit_success;
  for (const std::string& path : call.certificates) {
    const auto reject = [&](std::string reason) {
      std::ranges::replace(reason, '\n', ' ');
      std::fputs(printable(fmt::format("{}: rejected: {}\n", path, reason)).c_str(), stderr);
      status = std::max<int>(status, exit_refuted);
    };
    const std::string certificate = read_file(path, SIZE_MAX);
    try {
      const Claim claim = verifier.verify(certificate);
      require_expected(call, claim);
      print(fmt::format("{}: accepted: {}", printable(path), to_string(claim)));
    } catch (const checker::Rejection& rejection) {
      reject(rejection.what());
    } catch (const LimitError& limit) {
      reject(limit.what());
    }
  }
  return status;
}

}  // namespace
}  // namespace warrant::cli

int main(int argc, char** argv) {
  using namespace warrant::cli;
  CheckCall call;
  const Subcommand program{
      "warrant-check",
      "Checks certificates against their source, with no solver and no search",
      {{"SOURCE", &call.source, "The file that the certificates are about", "", {}, true},
       {"CERTIFICATE", &call.certificates, "Certificates, as `warrant prove --out` writes them", "", {}, true},
       {"--goal", &call.goal, "Reject a certificate about any but this goal of the source", "NAME"},
       {"-D,--define", &call.definitions, "Expect this parameter; with --goal, expect no others", "NAME=VALUE"},
       {"--goals", &call.goals_file, "Expect this goals file; with --goal, expect no other", "FILE"},
       {"--verdict", &call.verdict, "Reject a certificate of the other verdict", "VERDICT", {"proved", "refuted"}}},
      [&] { return check_all(call); },
      "Exits 0 if all certificates are accepted, 1 if one is rejected, 2 if a file cannot be read."};
  return run_application(program, {}, {argv, static_cast<std::size_t>(argc)});
}
