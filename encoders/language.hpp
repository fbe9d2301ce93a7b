// Finds the reader for a file by its extension.
//
// A folder `encoders/NAME/` with a `language.cpp` defines `std::vector<Language> warrant::NAME::languages()`.
#pragma once

#include <filesystem>

#include "encoders/model.hpp"

namespace warrant {

struct Language {
  std::string extension;  // in lower case, with its dot
  std::string title;
  // Throws InputError. It adds any further files that it reads to `sources`.
  std::unique_ptr<Model> (*read)(const SourcePtr& source, const Settings& settings);
  bool takes_settings = false;
};

const std::vector<Language>& all_languages();

std::unique_ptr<Model> load(const SourcePtr& source, const Settings& settings = {});
std::unique_ptr<Model> load(const std::filesystem::path& path, const Settings& settings = {});

}  // namespace warrant
