#include "arrays/array.hpp"
#include "base/files.hpp"
#include "base/output.hpp"
#include "support/program.hpp"

namespace assay::test {
namespace {

using namespace std::string_literals;

std::string npy(const std::string& descr, const std::string& fortran, const std::string& shape,
                const std::string& data, char version = 1) {
  const std::string header =
      "{'descr': " + descr + ", 'fortran_order': " + fortran + ", 'shape': " + shape + ", }\n";
  std::string length(version == 1 ? 2 : 4, 0);
  length[0] = static_cast<char>(header.size());
  return "\x93NUMPY"s + version + '\0' + length + header + data;
}

std::string bytes(const Array& array) {
  return {reinterpret_cast<const char*>(array.bytes.data()), array.bytes.size()};
}

using Npy = InFolder;

TEST_F(Npy, ReadsEveryHeaderVersion) {
  for (const char version : {'\1', '\2', '\3'}) {
    const Array array = read_array(write("a", npy("'|u1'", "False", "(2, 3)", "abcdef", version)));
    EXPECT_EQ(array.type, ASSAY_U8);
    EXPECT_THAT(array.shape, testing::ElementsAre(2, 3));
    EXPECT_EQ(bytes(array), "abcdef");
  }
}

TEST_F(Npy, PutsFortranOrderAndBigEndianRight) {
  EXPECT_EQ(bytes(read_array(write("a", npy("'|u1'", "True", "(2, 3)", "adbecf")))), "abcdef");
  EXPECT_EQ(bytes(read_array(write("a", npy("'|u1'", "True", "(2, 2, 2)", "aecgbfdh")))),
            "abcdefgh");
  EXPECT_EQ(bytes(read_array(write("a", npy("'>c8'", "False", "(1L,)", "dcbahgfe")))), "abcdefgh");
}

TEST_F(Npy, RefusesDamageBeforeAllocating) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {npy("'<f8'", "False", "(1000000000000, 1000000000000)", "x"), "is cut short"},
      {npy("'|u1'", "False", "(2,)", "abc"), "stray bytes"},
      {npy("'|O'", "False", "(1,)", "12345678"), "elements of type '|O'"},
      {npy("[('x', '<f4')]", "False", "(1,)", "1234"), "records"},
      {npy("'|u1'", "False", "(-1,)", ""), "damaged shape"},
      {npy("'|u1'", "False", "(1,)", "a", 4), "version 4"},
      {"\x93NUMPY\1\0\xff\0{"s, "ends inside"}};
  for (const auto& fault : faults) {
    EXPECT_THAT(refusal([&] { read_array(write("a", fault.first)); }), HasSubstr(fault.second));
  }
}

TEST_F(Npy, WritesWhatItReadsWithTheDataAligned) {
  const Array array = read_array(write("a", npy("'<i2'", "False", "(3, 1)", "aabbcc")));
  write_array(path("b.npy"), array);
  EXPECT_EQ(read("b.npy").size() % 64, 6);
  const Array again = read_array(path("b.npy"));
  EXPECT_EQ(again.type, ASSAY_I16);
  EXPECT_EQ(again.shape, array.shape);
  EXPECT_EQ(bytes(again), "aabbcc");
}

TEST_F(Npy, AnArchiveOfOneIsReadCompressedOrNot) {
  write("arr_0.npy", npy("'|u1'", "False", "(2, 3)", "abcdef"));
  write("arr_1.npy", read("arr_0.npy"));
  write("pack.py", R"(from zipfile import *
for name, how, count in ('stored', ZIP_STORED, 1), ('packed', ZIP_DEFLATED, 1), ('two', 0, 2):
    with ZipFile(name, 'w', how) as z:
        for i in range(count):
            with z.open(f'arr_{i}.npy', 'w', force_zip64=True) as f:
                f.write(open(f'arr_{i}.npy', 'rb').read())
)");
  ASSERT_EQ(shell("python3 pack.py").status, 0);
  EXPECT_EQ(bytes(read_array(path("stored"))), "abcdef");
  EXPECT_EQ(bytes(read_array(path("packed"))), "abcdef");
  EXPECT_THAT(refusal([&] { read_array(path("two")); }), HasSubstr("holds 2 arrays"));
  std::string damaged = read("stored");
  damaged[damaged.find("abcdef")] = 'x';
  EXPECT_THAT(refusal([&] { read_array(write("a", damaged)); }), HasSubstr("damaged"));
}

using Files = InFolder;

TEST_F(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
  write("kept", "old");
  EXPECT_THAT(refusal([&] {
                replace_file(path("kept"), [](std::FILE* file) {
                  std::fputs("new", file);
                  invalid("half way");
                });
              }),
              "half way");
  EXPECT_EQ(read("kept"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path("")), {}), 1);
}

TEST_F(Files, AFullDeviceIsAnError) {
  EXPECT_THAT(
      refusal([] { replace_file("/dev/full", [](std::FILE* file) { std::fputs("x", file); }); }),
      HasSubstr("No space left"));
}

TEST_F(Files, TheHashIsCrc64) {
  EXPECT_EQ(file_hash(write("a", "123456789")), "crc64:995dc9bbdf1939fa");
}

TEST_F(Files, APublicNameHasNoFolderFromOutside) {
  EXPECT_EQ(public_name("./data/a.npy"), "data/a.npy");
  EXPECT_EQ(public_name("/home/someone/a.npy"), "a.npy");
  EXPECT_EQ(public_name("../someone/a.npy"), "a.npy");
}

}  // namespace
}  // namespace assay::test
