// The report of `assay compare` on two results files.
#pragma once

#include "analysis/regression.hpp"
#include "report/render/document.hpp"

namespace assay {

std::string changes_text(Changes changes, Format format);

}  // namespace assay
