// Escapes text for the formats that would read parts of it as markup.
#pragma once

#include <string>

namespace assay {

/// Escapes text for an element or an attribute of HTML or SVG.
std::string xml_escaped(const std::string& text);

/// Escapes text for a paragraph or a table cell of GitHub's Markdown.
std::string markdown_escaped(const std::string& text);

/// Returns a page that loads nothing and runs no script. `body` is HTML, and `title` is text.
std::string html_page(const std::string& title, const std::string& body);

}  // namespace assay
