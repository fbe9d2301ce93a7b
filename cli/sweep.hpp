// The goals of a file at each of several sizes.
#pragma once

#include "cli/common.hpp"

namespace warrant::cli {

class Sweep {
 public:
  // From `n=2..20` or `n=2,4,8`. Throws InputError.
  explicit Sweep(const std::string& option);

  static Option option(std::string& text);

  // Those of the files that have the parameter, as each is loaded at its first size. Throws InputError if none has.
  [[nodiscard]] std::vector<SourceCall> applied_to(const std::vector<SourceCall>& calls,
                                                   const CommonOptions& common) const;

  // Takes each size in turn, and a goal as far as it is decided. The section's goals are valid while this object lives.
  Section run(SourceCall call, CommonOptions common);

  // One for each size that was loaded.
  std::vector<FileNotes> files;

 private:
  std::string parameter_;
  std::vector<std::string> sizes_;
  std::vector<std::unique_ptr<InterpretedModel>> models_;
};

}  // namespace warrant::cli
