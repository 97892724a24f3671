#include "base/output.hpp"

#include "base/files.hpp"

#include <assay/error.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <memory>

namespace assay {
namespace {

namespace fs = std::filesystem;

bool is_special(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

void write_and_close(std::FILE* opened, const fs::path& path, bool to_disk, const Writer& write) {
  if (opened == nullptr) cannot("write", path);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(opened, std::fclose);
  write(opened);
  if (std::fflush(opened) != 0 || std::ferror(opened) != 0 ||
      (to_disk && fsync(fileno(opened)) != 0)) {
    cannot("write", path);
  }
}

bool is_open_as(int descriptor, const fs::path& path) {
  struct stat held {};
  struct stat named {};
  return fstat(descriptor, &held) == 0 && stat(path.c_str(), &named) == 0 &&
         held.st_ino == named.st_ino;
}

}  // namespace

Writer text_writer(std::string_view text) {
  return [text](std::FILE* file) {
    if (!text.empty()) std::fwrite(text.data(), 1, text.size(), file);
  };
}

Draft::Draft(fs::path path, const Writer& write) : path_(std::move(path)) {
  if (is_special(path_)) {
    write_and_close(std::fopen(path_.c_str(), "wbe"), path_, false, write);
    return;
  }
  const fs::path target = resolved(path_);
  const std::string& draft = file_.emplace(target.parent_path() / unique_name()).path();
  write_and_close(std::fopen(draft.c_str(), "wbxe"), path_, true, [&](std::FILE* file) {
    std::error_code ignored;
    if (fs::exists(target)) fs::permissions(draft, fs::status(target).permissions(), ignored);
    write(file);
  });
}

void Draft::commit() {
  if (file_ && std::rename(file_->path().c_str(), resolved(path_).c_str()) != 0)
    cannot("write", path_);
}

WriteLock::WriteLock(const fs::path& path) {
  if (is_special(path)) return;
  const fs::path target = resolved(path);
  std::error_code ignored;
  if (fs::is_directory(target, ignored))
    invalid("cannot write ", path.string(), ": it is a folder");
  if (fs::exists(target, ignored) && access(target.c_str(), W_OK) != 0) cannot("write", path);

  // The file is replaced during the run, so the lock is held on a separate file beside it.
  const fs::path lock =
      target.parent_path() / concat(".", target.filename().string().substr(0, 240), ".assay-lock");
  do {  // The previous holder may have removed the file between our open and flock.
    if (descriptor_ >= 0) close(descriptor_);
    descriptor_ = open(lock.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) cannot("write", path);
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      close(descriptor_);
      invalid("another run is writing ", path.string(), "; wait for it, or choose another name");
    }
  } while (!is_open_as(descriptor_, lock));
  file_.emplace(lock);
}

WriteLock::~WriteLock() {
  file_.reset();
  if (descriptor_ >= 0) close(descriptor_);
}

bool holds_data(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && fs::file_size(path, ignored) > 0;
}

fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path target = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : target;
}

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) invalid("cannot make the folder ", path.string(), ": ", error.message());
}

}  // namespace assay
