// What is known of a goal, and of its file, once the work on them is over.
#pragma once

#include <filesystem>

#include "checker/verifier/certified.hpp"
#include "interpreters/interpreted_model.hpp"

namespace warrant {

// The part of a certificate after its statement. Throws checker::Rejection.
inline std::string_view body_of(std::string_view certificate) {
  checker::Reader reader(certificate);
  read_statement(reader);
  return certificate.substr(reader.offset());
}

// What the side questions showed of a proof. It is `open` if one of them did not finish.
enum class Vacuity { unasked, none, vacuous, open };

struct Result {
  const Model* model = nullptr;
  Goal goal;
  Verdict verdict = Verdict::unknown;
  std::string reason;  // why it is unknown
  double seconds = 0;
  std::optional<Certified> certified;  // of this verdict; only a claim about numbers is decided without
  std::vector<std::string> checked_by;
  std::filesystem::path certificate_path;
  std::string write_failure;   // why the certificate is not in the folder that was asked for
  std::optional<Trace> trace;  // a counterexample, or the witness of a proved goal
  std::vector<Story> stories;  // the trace, then the other paths of the reason, replayed by the language's interpreter
  std::optional<Kripke> countermodel;
  std::vector<std::string> explanation;
  std::vector<std::string> notes;
  std::map<std::string, std::uint64_t> statistics;
  bool by_evaluation = false;  // a cross-check found that the certificate leaves a solver no obligation
  bool reused = false;         // the certificate was already in `out`, and nothing was searched for
  Vacuity vacuity = Vacuity::unasked;
  bool in_doubt = false;  // it is unknown since the system only approximates the source, so more time would not help
};

struct FileNotes {
  const Model* model = nullptr;
  std::vector<std::string> notes;
  std::size_t undecided = 0;  // the questions that time did not suffice for
};

}  // namespace warrant
