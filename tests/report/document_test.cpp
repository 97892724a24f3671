#include "report/render/document.hpp"

#include <gtest/gtest.h>

namespace assay {
namespace {

const Table hostile{{{"name"}, {"n", true}, {"unused"}}, {{"=1+1, \"<b>|_x_\n\x1b[31m", "-1", ""}}};

TEST(Document, TextStaysTextInCsv) {
  EXPECT_EQ(csv_text(hostile), "name,n,unused\n\"'=1+1, \"\"<b>|_x_\\x0a\\x1b[31m\",-1,\n");
}

TEST(Document, TextStaysTextOnATerminal) {
  Document document(Format::table);
  document.table(hostile);
  EXPECT_EQ(document.text(),
            "name                          n\n"
            "=1+1, \"<b>|_x_\\x0a\\x1b[31m   -1\n");
}

TEST(Document, TextStaysTextInMarkdown) {
  Document document(Format::markdown);
  document.paragraph("<b>|_x_ [a](b) `c` block_gather");
  EXPECT_EQ(document.text(), "\\<b\\>\\|\\_x\\_ \\[a\\](b) \\`c\\` block_gather\n");
}

TEST(Document, MarkdownMakesNoListLinkOrMention) {
  Document document(Format::markdown);
  document.paragraph("1. http://a.b www.a.b @team");
  EXPECT_EQ(document.text(), "1\\. http\\://a.b www\\.a.b @<!---->team\n");
}

}  // namespace
}  // namespace assay
