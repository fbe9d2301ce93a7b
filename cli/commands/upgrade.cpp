#include <fmt/core.h>

#include <cstdio>

#include "cli/check/verifier.hpp"
#include "cli/common.hpp"
#include "cli/terminal.hpp"
#include "prover/decide.hpp"

namespace warrant::cli::upgrade_command {
namespace {

struct Call {
  std::string source;
  std::vector<std::string> certificates;
  std::string out;
};

bool accepted(Verifier& verifier, std::string_view certificate) {
  try {
    verifier.verify(certificate);
    return true;
  } catch (const checker::Rejection&) {
    return false;
  }
}

// Throws checker::Rejection if the skeleton is no proof about the source.
std::string rebuilt(Verifier& verifier, std::string_view certificate) {
  const Progress progress("rebuilding leaves");
  checker::Reader reader(certificate);
  const Claim claim = verifier.read_claim(reader);
  std::string text = to_string(claim.statement);
  text += body_with_new_leaves(claim.goal, claim.statement.verdict, certificate.substr(reader.offset()), {});
  verifier.verify(text);
  return text;
}

int run(const Call& call) {
  namespace fs = std::filesystem;
  const auto target = [&](const fs::path& path) { return call.out.empty() ? path : call.out / path.filename(); };
  std::map<fs::path, std::string> writers;
  for (const std::string& path : call.certificates) {
    if (const std::string& first = writers.try_emplace(target(path), path).first->second; first != path) {
      throw InputError({}, fmt::format("both {} and {} would be written to {}", first, path, target(path).string()));
    }
  }
  Verifier verifier(call.source);
  if (!call.out.empty()) make_folder(call.out);
  int status = exit_success;
  for (const std::string& path : call.certificates) {
    std::string certificate = read_file(path, SIZE_MAX);
    try {
      const bool current = accepted(verifier, certificate);
      if (!current) certificate = rebuilt(verifier, certificate);
      if (!current || !call.out.empty()) write_atomically(target(path), certificate);
      print(printable(fmt::format("{}: {}\n", target(path).string(), current ? "already up to date" : "upgraded")));
    } catch (const checker::Rejection& rejection) {
      const auto message =
          fmt::format("{}: left as it is, since it does not fit {}: {}\n", path, call.source, rejection.what());
      std::fputs(printable(message).c_str(), stderr);
      status = exit_refuted;
    }
  }
  return status;
}

}  // namespace

Subcommand subcommand() {
  const auto call = std::make_shared<Call>();
  return {"upgrade",
          "Rebuild the leaves of older certificates from their skeletons",
          {{"SOURCE", &call->source, "The file that the certificates are about", "", {}, true},
           {"CERTIFICATE", &call->certificates, "Each is replaced once the checker accepts its new text", "", {}, true},
           {"--out", &call->out, "Write to this folder, and leave the originals alone", "DIR"}},
          [call] { return run(*call); }};
}

}  // namespace warrant::cli::upgrade_command
