#include "report/render/junit.hpp"

#include "report/render/markup.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assay {

std::string junit_text(const std::string& suite, const std::vector<JunitCase>& cases) {
  const auto count = [&](JunitCase::Outcome outcome) {
    return std::ranges::count(cases, outcome, &JunitCase::outcome);
  };
  std::string text = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "<testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\">\n",
      xml_escaped(suite), cases.size(), count(JunitCase::failed), count(JunitCase::skipped));
  for (const JunitCase& one : cases) {
    text += fmt::format(R"(<testcase classname="{}" name="{}">)", xml_escaped(one.group),
                        xml_escaped(one.name));
    if (one.outcome == JunitCase::skipped)
      text += fmt::format(R"(<skipped message="{}"/>)", xml_escaped(one.message));
    if (one.outcome == JunitCase::failed) {
      text += fmt::format(R"(<failure message="{}">{}</failure>)", xml_escaped(one.message),
                          xml_escaped(one.text));
    } else if (!one.text.empty()) {
      text += fmt::format("<system-out>{}</system-out>", xml_escaped(one.text));
    }
    text += "</testcase>\n";
  }
  return text + "</testsuite>\n</testsuites>\n";
}

}  // namespace assay
