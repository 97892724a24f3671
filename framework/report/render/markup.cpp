#include "report/render/markup.hpp"

#include "base/text.hpp"

#include <cctype>

namespace assay {
namespace {

constexpr const char* page_head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root{color-scheme:light dark;--paper:#fff;--ink:#1f2328;--rule:#d8dde3;--panel:#f3f5f8;--accent:#0072b2;--h0:#86bde3;--h1:#bcdaef;--h2:#e4f0f9;--good:#1a7f37;--plain:#59636e;--doubtful:#bf8700;--bad:#cf222e;--fill:82%}
@media(prefers-color-scheme:dark){:root{--paper:#0d1117;--ink:#e6edf3;--rule:#30373f;--panel:#171d25;--accent:#56b4e9;--h0:#17598a;--h1:#153e5c;--h2:#122535;--good:#3fb950;--plain:#9198a1;--doubtful:#d29922;--bad:#f85149;--fill:28%}}
body{background:var(--paper);color:var(--ink);font:15px/1.5 system-ui,sans-serif;max-width:72rem;margin:0 auto;padding:1.5rem 1rem 4rem}
h1{font-size:1.4rem;line-height:1.3}h2{font-size:1.1rem;margin-top:2.2rem}h1,h2,p{overflow-wrap:anywhere}p{max-width:56rem}
.lead{font-size:1.1rem;background:var(--panel);border-left:4px solid var(--accent);padding:.7rem 1rem}
div.lead{margin:.6rem 0;max-width:54rem;overflow-wrap:anywhere;border-color:var(--tone)}div.lead p{font-size:.95rem;margin:.15rem 0 0}
.good{--tone:var(--good)}.plain{--tone:var(--plain)}.doubtful{--tone:var(--doubtful)}.bad{--tone:var(--bad)}
.good,.plain,.doubtful,.bad{background:color-mix(in srgb,var(--tone) 13%,var(--paper))}
.v0,.v1,.v2,.v3,.v4,.v5,.v6,.v7{background:hsl(var(--hue) 62% var(--fill))}
.v0{--hue:205}.v1{--hue:28}.v2{--hue:145}.v3{--hue:325}.v4{--hue:55}.v5{--hue:265}.v6{--hue:178}.v7{--hue:0}
pre{background:var(--panel);padding:.6rem 1rem;white-space:pre-wrap;overflow-wrap:anywhere}
.table{overflow-x:auto;margin:1rem 0}table{border-collapse:collapse;font-size:.9rem}
th,td{padding:.25rem .7rem;text-align:left;border-bottom:1px solid var(--rule);vertical-align:top}
th{vertical-align:bottom}td.n{white-space:nowrap}.n{text-align:right;font-variant-numeric:tabular-nums}
.h0{background:var(--h0);font-weight:600}.h1{background:var(--h1)}.h2{background:var(--h2)}
summary{cursor:pointer;color:var(--accent)}svg{max-width:100%;height:auto;display:inline-block;width:35rem;vertical-align:top;margin:.4rem .4rem .4rem 0}
</style>
)";

bool is_word(const std::string& text, std::size_t i) {
  return i < text.size() && std::isalnum(static_cast<unsigned char>(text[i])) != 0;
}

bool is_markdown(const std::string& text, std::size_t i) {
  const std::string_view before = std::string_view(text).substr(0, i);
  switch (text[i]) {
    case '_': return !is_word(text, i - 1) || !is_word(text, i + 1);
    case ':': return text.compare(i, 3, "://") == 0;  // A link.
    case '-':
    case '+': return i == 0;  // A list.
    case '.':
    case ')':
      return before.ends_with("www") ||
             (i > 0 && !is_word(text, i + 1) &&
              before.find_first_not_of("0123456789") == std::string::npos);
    default: return std::string_view("\\`*[]<>|&~$#").find(text[i]) != std::string_view::npos;
  }
}

}  // namespace

std::string xml_escaped(const std::string& text) {
  std::string safe;
  for (const char c : printable(text)) {
    switch (c) {
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '&': safe += "&amp;"; break;
      case '"': safe += "&quot;"; break;
      default: safe += c;
    }
  }
  return safe;
}

std::string markdown_escaped(const std::string& text) {
  const std::string plain = printable(text);
  std::string safe;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    if (is_markdown(plain, i)) safe += '\\';
    safe += plain[i];
    if (plain[i] == '@') safe += "<!---->";  // A backslash cannot escape mentions or mail links.
  }
  return safe;
}

std::string html_page(const std::string& title, const std::string& body) {
  return page_head + ("<title>" + xml_escaped(title) + "</title>\n") + body + "</html>\n";
}

}  // namespace assay
