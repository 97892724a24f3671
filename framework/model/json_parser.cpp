// Parses a results file into a JSON tree, but packs each list of samples into one binary node.
// Samples are most of a large file, and five nodes for each would triple the time of a report.
#include "model/json.hpp"

#include <assay/error.hpp>

#include <span>

namespace assay {
namespace {

class TreeBuilder final : public Json::json_sax_t {
 public:
  explicit TreeBuilder(Json& root) : next_(&root) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(std::int64_t value) override { return add_number(value); }
  bool number_unsigned(std::uint64_t value) override { return add_number(value); }
  bool number_float(double value, const std::string& /*text*/) override {
    return add_number(value);
  }
  bool string(std::string& value) override { return add(std::move(value)); }
  bool binary(Json::binary_t& /*value*/) override { return false; }

  bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
  bool key(std::string& name) override {
    next_ = &(*open_.back())[name];
    after_samples_key_ = name == "samples";
    return true;
  }
  bool end_object() override { return close(); }

  bool start_array(std::size_t /*size*/) override {
    if (!after_samples_key_) return open(Json::array());
    if (++sample_depth_ > 2) refuse_sample();
    return true;
  }
  bool end_array() override {
    if (sample_depth_ == 0) return close();
    if (--sample_depth_ == 1) {
      if (numbers_.size() != 4) refuse_sample();
      samples_.push_back(
          {static_cast<int>(numbers_[0]), static_cast<int>(numbers_[1]), numbers_[2], numbers_[3]});
      numbers_.clear();
      return true;
    }
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(samples_.data());
    add(Json::binary({bytes, bytes + std::span(samples_).size_bytes()}));
    samples_.clear();
    return true;
  }

  bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    invalid(error.what());
  }

 private:
  [[noreturn]] static void refuse_sample() { invalid("a sample needs four numbers from 0 to 2e9"); }

  Json& place(Json value) {
    if (sample_depth_ > 0) refuse_sample();
    after_samples_key_ = false;
    if (!open_.empty() && open_.back()->is_array())
      return open_.back()->emplace_back(std::move(value));
    return *next_ = std::move(value);
  }
  bool add(Json value) {
    place(std::move(value));
    return true;
  }
  bool add_number(auto value) {
    if (sample_depth_ < 2) return add(value);
    if (const double number = numbers_.emplace_back(value); number < 0 || number > 2e9)
      refuse_sample();
    return true;
  }
  /// The library copies and prints by recursion, so a deep file would overflow the stack.
  bool open(Json container) {
    if (open_.size() == max_depth) invalid("it is nested over ", max_depth, " deep");
    open_.push_back(&place(std::move(container)));
    return true;
  }
  bool close() {
    open_.pop_back();
    return true;
  }

  static constexpr std::size_t max_depth = 64;
  std::vector<Json*> open_;
  Json* next_;  ///< Where the value of the last key goes.
  bool after_samples_key_ = false;
  int sample_depth_ = 0;  ///< 1 in a list of samples, and 2 in a sample.
  std::vector<double> numbers_;
  std::vector<Sample> samples_;
};

}  // namespace

Json parse_results(std::string_view text) {
  Json document;
  TreeBuilder builder(document);
  Json::sax_parse(text, &builder);
  return document;
}

}  // namespace assay
