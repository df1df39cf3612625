// Package usrptest runs the real libuhd against a fake device, in an empty network namespace, since UHD's
// discovery broadcasts. Without Linux, g++ or UHD's and Boost's headers it skips the test, or fails it if
// RF_EXP_NO_SKIP is set.
//
// The device string is [Device], followed by any of these, each after a comma:
//
//	boards=3         the number of boards, each with one channel each way
//	play=FILE        every board hears this cf32 file in a loop, from the first start on
//	signal=count     I counts true time in samples, modulo 2^24, and Q is the board
//	noise=0.01       else the boards hear noise of this rms, and what is sent,
//	path=0.06        times this at a transmit gain of 0 dB
//	paced=0          samples come as fast as they are read, not in real time
//	tick_rate=100e6  sample rates are rounded to whole fractions of this
//	rate_factor=2    the stream's true rate, over the one that the device states
//	unplugged=FILE   while this file exists the stream is silent, and the device cannot be found
//	journal=FILE     takes a line for each command of note
//	old_latch=1      as on an N2x0, the PPS edge that sets the time still shows the old one
//	late=2           so many start commands come too late
//	no_pps=B, unlocked=B, lo_unlocked=B, no_lo_sensor=B   what is wrong with board B
//	make_throws=S, gain_throws=S, stream_throws=S         that call fails with UHD's status S
//	tx_faults=CODE@N:COUNT+...   so many bursts from the Nth end in that event code, or in none for 0;
//	                             a KIND in place of CODE strikes the receivers during them
//	faults=KIND@SAMPLE:SIZE+...  in order; samples count from the first start, and SIZE is 1000 if left out
//
// The kinds of fault are:
//
//	overflow, drop, skip   SIZE samples are lost, with the overflow code, out of sequence, or with no code
//	halt, chain            the stream stops until it is started again, with the overflow or broken-chain code
//	alignment, badpacket   that code
//	pause, rewind          nothing comes for the time of SIZE samples; time goes back by as much
//	stall, unlock          the board that faulty=B names (0 if none) falls silent, or loses its reference
//	io                     the call throws
package usrptest

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// Device is the address of the fake. With it, none of UHD's own finders does any I/O.
const Device = "type=rfexp_fake"

// insideVariable is set for a process that Isolate has placed.
const insideVariable = "RF_EXP_FAKE_RADIO"

// Isolate makes a command, and all that it starts, find the fake device and no network. Call it after
// setting the command's Env.
func Isolate(t testing.TB, command *exec.Cmd) {
	t.Helper()
	folder, err := module()
	if isLack(err) && os.Getenv("RF_EXP_NO_SKIP") == "" {
		t.Skipf("SKIPPED, so the radio is NOT tested: %v", err)
	} else if err != nil {
		t.Fatal(err)
	}
	command.Env = append(command.Environ(), "UHD_MODULE_PATH="+folder, "UHD_LOG_CONSOLE_LEVEL=error", insideVariable+"=1")
	command.SysProcAttr = namespaces()
}

// Run runs the test t again in an isolated process, and calls body there. It may then load libuhd, and
// mount file systems. Whatever the test does before Run, it does in both processes.
func Run(t *testing.T, body func()) {
	t.Helper()
	if os.Getenv(insideVariable) != "" {
		body()
		return
	}
	levels := strings.Split(t.Name(), "/")
	for i, name := range levels {
		levels[i] = "^" + regexp.QuoteMeta(name) + "$"
	}
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), program, "-test.v", "-test.timeout=9m", "-test.run="+strings.Join(levels, "/"))
	Isolate(t, command)
	output, err := command.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()+" ") {
		t.Fatalf("in its namespace (%v):\n%s", err, output)
	}
}
