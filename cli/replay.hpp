// `simulate --replay`: steps through the paths of a certificate.
#pragma once

#include "cli/common.hpp"

namespace warrant::cli {

struct ReplayCall {
  std::string file;
  std::string certificate;
  std::uint64_t steps = UINT64_MAX;  // of each path, at most
  bool interactive = false;
};

// The source is read with the certificate's parameters, and the certificate is checked first. Throws InputError.
void replay_certificate(const ReplayCall& call, const CommonOptions& common);

}  // namespace warrant::cli
