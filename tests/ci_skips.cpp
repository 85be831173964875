// CI has all that the tests need, such as a sandbox, so there a skipped test is a failure.
#include <gtest/gtest.h>

#include <cstdlib>
#include <string_view>

namespace {

class FailOnSkip : public ::testing::EmptyTestEventListener {
  void OnTestEnd(const ::testing::TestInfo& test) override {
    const char* ci = std::getenv("CI");
    if (ci != nullptr && std::string_view(ci) == "true" && test.result()->Skipped()) {
      ADD_FAILURE() << "CI must run this test";
    }
  }
};

[[maybe_unused]] const bool listening = [] {
  ::testing::UnitTest::GetInstance()->listeners().Append(new FailOnSkip);
  return true;
}();

}  // namespace
