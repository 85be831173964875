#include <gtest/gtest.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <filesystem>
#include <list>

#include "core/errors.hpp"
#include "core/files.hpp"
#include "process/cores.hpp"
#include "process/executable.hpp"
#include "process/pseudo_terminal.hpp"
#include "programs.hpp"

namespace tourney::process {
namespace {

std::string start_error(const Launch& launch) {
  try {
    const Child child(launch);
  } catch (const InputError& error) {
    EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "a zombie is left";
    return error.what();
  }
  return "it started";
}

TEST(Launch, NamesWhyAProgramCannotStart) {
  const TemporaryFolder folder;
  const auto error_for = [&](const std::string& text, mode_t mode = 0755) {
    write_file(folder.path() + "/bot", text);
    chmod((folder.path() + "/bot").c_str(), mode);
    return start_error({.command = {"./bot"}, .dir = folder.path()});
  };
  using ::testing::IsSubstring;
  EXPECT_PRED_FORMAT2(IsSubstring, "not executable", error_for("#!/bin/sh\n", 0644));
  EXPECT_PRED_FORMAT2(IsSubstring, "CRLF", error_for("#!/bin/sh\r\n"));
  EXPECT_PRED_FORMAT2(IsSubstring, "byte order mark", error_for("\xEF\xBB\xBF#!/bin/sh\n"));
  EXPECT_PRED_FORMAT2(IsSubstring, "interpreter /no/such", error_for("#!/no/such -x\n"));
  EXPECT_PRED_FORMAT2(IsSubstring, "no #! line", error_for("print(1)\n"));
  EXPECT_PRED_FORMAT2(IsSubstring, "not a program", error_for(std::string(100, '\0')));
  EXPECT_PRED_FORMAT2(IsSubstring, "\"./bot\"?",
                      start_error({.command = {"bot"}, .dir = folder.path()}));
  EXPECT_PRED_FORMAT2(IsSubstring, "does not exist", start_error({.command = {"/no/such"}}));
  EXPECT_PRED_FORMAT2(IsSubstring, "is a folder", start_error({.command = {folder.path()}}));
  EXPECT_PRED_FORMAT2(IsSubstring, "folder \"/no/such\"",
                      start_error({.command = {"true"}, .dir = "/no/such"}));
}

TEST(WhyNotExecutable, LooksBehindEnv) {
  const TemporaryFolder folder;
  const auto cause = [&](const std::string& text) {
    write_file(folder.path() + "/bot", text);
    chmod((folder.path() + "/bot").c_str(), 0755);
    return why_not_executable("./bot", folder.path()).value_or("none");
  };
  EXPECT_EQ(cause("#!/usr/bin/env sh\n"), "none");
  EXPECT_EQ(cause("#!/usr/bin/env -S A=1 no-such -u\n"),
            "\"./bot\" needs the interpreter no-such, which is missing");
  EXPECT_NE(cause("#!/usr/bin/env sh\r\n").find("CRLF"), std::string::npos);
}

TEST(Capture, KeepsTheStartAndTheEndOfALongOutput) {
  const CaptureResult run = capture(shell("seq 100000; echo oops >&2"), {.kept_bytes = 14});
  EXPECT_EQ(run.output, "1\n2\n3\n4100000\n");
  EXPECT_EQ(run.errors, "oops\n");
}

TEST(Capture, StopsAProgramAtItsLimits) {
  EXPECT_TRUE(capture(shell("yes"), {.wall_time = std::chrono::milliseconds(50)}).timed_out);
  const CaptureResult greedy =
      capture(python("import time; x = b'x' * (40 << 20); time.sleep(100)"), {.memory = 32 * mib});
  EXPECT_TRUE(greedy.out_of_memory);
  EXPECT_FALSE(greedy.timed_out);
}

TEST(Terminal, MakesAProgramFlushAndChangesNothing) {
  const PseudoTerminal terminal;
  Launch launch = python("print(repr(input())); input()");
  launch.input = launch.output = terminal.slave.get();
  const Child child(launch);
  ASSERT_TRUE(write_all(terminal.master.get(), "a\x03\x7f\n"));
  const std::string expected = "'a\\x03\\x7f'\n";
  std::string reply(expected.size(), ' ');
  ASSERT_TRUE(read_exactly(terminal.master.get(), reply.data(), reply.size()));
  EXPECT_EQ(reply, expected);
}

TEST(CpuQuota, IsTheLeastOfOurGroupsAndThoseAboveThem) {
  const TemporaryFolder folder;
  const std::string& top = folder.path();
  std::filesystem::create_directories(top + "/outer/inner");
  std::filesystem::create_directories(top + "/cpu,cpuacct");
  write_file(top + "/groups", "0::/outer/inner\n");
  write_file(top + "/outer/inner/cpu.max", "max 100000\n");
  EXPECT_EQ(cpu_quota(top + "/groups", top), std::nullopt);
  write_file(top + "/outer/cpu.max", "250000 100000\n");
  EXPECT_EQ(cpu_quota(top + "/groups", top), 3U);

  // A container of version 1 sees its own group at the top, under a path that it cannot see.
  write_file(top + "/groups", "5:cpuset:/other\n4:cpu,cpuacct:/docker/1f\n");
  write_file(top + "/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  write_file(top + "/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cpu_quota(top + "/groups", top), std::nullopt);
  write_file(top + "/cpu,cpuacct/cpu.cfs_quota_us", "200000\n");
  EXPECT_EQ(cpu_quota(top + "/groups", top), 2U);
}

TEST(Capture, LeavesWaitingForACoreOutOfItsTimeLimit) {
  const CoreClaim one_core(1);
  std::list<Child> others;
  for (int count = 0; count < 8; ++count) others.emplace_back(shell("while :; do :; done"));
  const Launch work = python("import time\nwhile time.process_time() < 0.2: pass");
  EXPECT_FALSE(capture(work, {.wall_time = std::chrono::milliseconds(800)}).timed_out);
}

TEST(CoreClaim, PinsUntilItIsDestroyed) {
  const unsigned before = allowed_core_count();
  {
    const CoreClaim claim(1);
    EXPECT_EQ(allowed_core_count(), 1U);
  }
  EXPECT_EQ(allowed_core_count(), before);
}

}  // namespace
}  // namespace tourney::process
