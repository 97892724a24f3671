// NumPy's .npz: a zip archive of .npy files, compressed or not.
#include "arrays/formats.hpp"

#include <assay/error.hpp>

#include <minizip/unzip.h>

#include <memory>

namespace assay {

Array read_npz(const std::filesystem::path& path, const std::string& name) {
  const std::unique_ptr<void, int (*)(unzFile)> archive(unzOpen64(path.c_str()), unzClose);
  const auto require = [&](bool fine) {
    if (!fine) invalid(name, " is a damaged zip archive");
  };
  unz_global_info64 whole{};
  unz_file_info64 member{};
  char member_name[256] = {};
  require(archive && unzGetGlobalInfo64(archive.get(), &whole) == UNZ_OK &&
          unzGoToFirstFile(archive.get()) == UNZ_OK &&
          unzGetCurrentFileInfo64(archive.get(), &member, member_name, sizeof member_name - 1,
                                  nullptr, 0, nullptr, 0) == UNZ_OK);
  if (!std::string_view(member_name).ends_with(".npy"))
    invalid(name, " is a zip archive, such as a workbook; save its numbers as .csv or .npy");
  if (whole.number_entry != 1)
    invalid(name, " holds ", whole.number_entry, " arrays; save the one that you want as .npy");

  require(unzOpenCurrentFile(archive.get()) == UNZ_OK);
  Array array = read_npy({name, member.uncompressed_size, [&](char* to, std::size_t bytes) {
                            const auto wanted = static_cast<int>(bytes);
                            return unzReadCurrentFile(archive.get(), to, wanted) == wanted;
                          }});
  require(unzCloseCurrentFile(archive.get()) == UNZ_OK);  // Closing verifies the checksum.
  return array;
}

}  // namespace assay
