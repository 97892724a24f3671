// Text made safe for the formats that would take some of it as markup.
#pragma once

#include <string>

namespace assay {

/// For HTML and SVG, in an element or an attribute.
std::string xml_escaped(const std::string& text);

/// For GitHub's Markdown, in a paragraph or a cell.
std::string markdown_escaped(const std::string& text);

/// A whole page, which loads nothing and runs no script. `body` is HTML, and `title` is text.
std::string html_page(const std::string& title, const std::string& body);

}  // namespace assay
