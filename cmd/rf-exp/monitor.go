package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"rf-exp.example/rf-exp.git/core/execute"
	"rf-exp.example/rf-exp.git/core/monitor"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/sdk"
)

func init() { commands = append(commands, newMonitorCommand) }

// usrpPrefix starts an input that is a USRP's device string.
const usrpPrefix = "usrp:"

// monitorFlags describe the input, and fill in the request.
type monitorFlags struct {
	*recordingFlags
	request          execute.MonitorRequest
	stated           monitor.Stated
	start, saveLimit string
	gainDB, floorDB  float64
}

func newMonitorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "monitor DIR INPUT",
		Short: "Find and label the transmissions in a live or stored stream",
		Long: `Monitor finds the transmissions in INPUT, labels each with the model that "run" wrote to DIR, and reports
one event for each. One that goes on is also reported every second. INPUT is one of:

  a recording   opened as "predict" opens it
  -             raw samples on standard input; give --format and --rate
  usrp:ARGS     the USRP with that device string; give --rate and --frequency
  a spec        a .cue, .yaml or .json spec whose source is a radio

Events go to standard output. Outages, and air that was skipped, are told on standard error.`,
		Example: `  rf-exp monitor results/transmitter GlobecomPOWDER/4G_Day_2_bes_s1.bin
  hackrf_transfer -r - -f 2685000000 -s 7680000 | rf-exp monitor results/transmitter - --format ci8 --rate 7.68e6 --json
  rf-exp monitor results/joint usrp:type=b200 --rate 7.68e6 --frequency 2.685e9 --gain 40 --policy policy.cue`,
		Args: cobra.ExactArgs(2),
	}
	f := &monitorFlags{recordingFlags: addRecordingFlags(cmd)}
	flags := cmd.Flags()
	flags.IntVar(&f.request.Run, "run", 0, "use the model of run `N`, counted from 0 as in results.json")
	flags.StringVar(&f.request.Policy, "policy", "", "raise an alert for each event that the rules in `FILE` do not allow")
	flags.StringVar(&f.start, "start", "", "the `TIME` of a file's or pipe's first sample, as 2026-03-08T09:30:00Z, or now")
	flags.Float64Var(&f.stated.CenterHz, "frequency", 0, "the centre frequency in `HZ`, such as 2.685e9; it wins over a sidecar's")
	flags.Float64Var(&f.gainDB, "gain", 0, "a USRP's gain in `DB`")
	flags.DurationVar(&f.request.Gap, "gap", monitor.DefaultGap, "the shortest silence that ends a transmission")
	flags.Float64Var(&f.floorDB, "floor", 0, "fix the noise floor at `DB` of full scale, such as -55, and do not follow it")
	flags.StringVar(&f.request.Annotations, "annotations", "", "also write the events to a new SigMF metadata `FILE`")
	flags.StringVar(&f.request.SaveDir, "save", "", "store samples of each event in `FOLDER`; with a policy, of each alert")
	flags.StringVar(&f.saveLimit, "save-limit", "1GB", "store no more once that folder holds `SIZE`")

	checkRate := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		return cmp.Or(checkRate(cmd, args), f.checkInput(cmd, args[1]), f.parse(cmd))
	}
	cmd.RunE = withRunner(func(cmd *cobra.Command, runner *execute.Runner, args []string) error {
		f.request.Dir = args[0]
		f.request.Printer = &monitor.Printer{Events: cmd.OutOrStdout(), Notices: cmd.ErrOrStderr(), JSON: f.asJSON, Live: isTerminal(cmd.OutOrStdout())}
		return blameArguments(cmd, f.watch(cmd, runner, args[1]))
	})
	return cmd
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// isSpec tells a spec from a recording. The .json beside a .bin is its POWDER sidecar.
func isSpec(path string) bool {
	ending := filepath.Ext(path)
	_, err := os.Stat(strings.TrimSuffix(path, ending) + ".bin")
	ending = strings.ToLower(ending)
	return slices.Contains([]string{".cue", ".yaml", ".yml"}, ending) || ending == ".json" && err != nil
}

// checkInput checks that the flags go with the kind of input.
func (f *monitorFlags) checkInput(cmd *cobra.Command, input string) error {
	kind, needed, unfit := "a recording", []string{}, []string{"gain"}
	switch {
	case input == "-":
		kind, needed = "standard input", []string{"format", "rate"}
	case strings.HasPrefix(input, usrpPrefix):
		kind, needed, unfit = "a USRP", []string{"rate", "frequency"}, []string{"array", "format", "streams", "start"}
	case isSpec(input):
		kind, unfit = "a spec, which sets up its own radio", []string{"array", "format", "streams", "start", "rate", "frequency", "gain"}
	}
	given := cmd.Flags().Changed
	if i := slices.IndexFunc(unfit, given); i >= 0 {
		return fmt.Errorf("--%s does not go with %s; leave it out", unfit[i], kind)
	}
	if missing := slices.DeleteFunc(needed, given); len(missing) > 0 {
		return fmt.Errorf("%s needs --%s", kind, strings.Join(missing, " and --"))
	}
	if input == "-" && isTerminal(cmd.InOrStdin()) {
		return errors.New("standard input is a terminal; pipe samples into it")
	}
	return nil
}

func (f *monitorFlags) parse(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	limit, limitErr := humanize.ParseBytes(f.saveLimit)
	start, startErr := time.Parse(time.RFC3339Nano, f.start)
	if f.start == "now" {
		start, startErr = time.Now(), nil
	}
	f.stated.Start, f.request.SaveBytes = start, int64(min(limit, math.MaxInt64))
	if given("floor") {
		f.request.FloorDB = &f.floorDB
	}
	switch {
	case given("start") && startErr != nil:
		return errors.New("--start takes a time with its zone, such as 2026-03-08T09:30:00Z or 2026-03-08T02:30:00-07:00, or now")
	case given("frequency") && !(f.stated.CenterHz > 0 && f.stated.CenterHz < 1e15):
		return errors.New("--frequency takes a positive number of hertz, such as 2.685e9")
	case !(math.Abs(f.gainDB) < 300 && math.Abs(f.floorDB) < 300):
		return errors.New("--gain and --floor take a number of decibels, such as 30 or -55")
	case f.request.Gap <= 0 || f.request.Gap > time.Second:
		return errors.New("--gap takes a time up to 1s, such as 250us or 10ms")
	case limitErr != nil:
		return errors.New("--save-limit takes a size, such as 500MB")
	case given("save-limit") && f.request.SaveDir == "":
		return errors.New("--save-limit needs --save")
	}
	return nil
}

// watch opens the input, and monitors it.
func (f *monitorFlags) watch(cmd *cobra.Command, runner *execute.Runner, input string) (err error) {
	switch {
	case input == "-":
		piped := sdk.Recording{Name: "standard input", Format: f.Format, SampleRateHz: f.SampleRateHz, Streams: max(1, int(f.Streams))}
		f.request.Input, err = monitor.Bytes(cmd.InOrStdin(), piped, f.stated)
	case strings.HasPrefix(input, usrpPrefix) || isSpec(input):
		var s *spec.Spec
		if s, err = f.radioSpec(cmd, runner, input); err == nil {
			f.request.Input = monitor.Radio(runner.Host, s)
		}
	default:
		var source spec.Plugin
		if source, err = f.source([]string{input}); err == nil {
			f.request.Input, err = runner.OpenFile(cmd.Context(), source, f.stated)
		}
	}
	if err != nil {
		return err
	}
	return runner.Monitor(cmd.Context(), f.request)
}

// radioSpec checks the spec that an input names, or that `usrp:ARGS` and the flags stand for.
func (f *monitorFlags) radioSpec(cmd *cobra.Command, runner *execute.Runner, input string) (*spec.Spec, error) {
	if device, ok := strings.CutPrefix(input, usrpPrefix); ok {
		source := spec.Tree{"use": "usrp", "device": device, "sampleRateHz": spec.Number(f.SampleRateHz), "centerHz": spec.Number(f.stated.CenterHz)}
		if cmd.Flags().Changed("gain") {
			source["gainDB"] = spec.Number(f.gainDB)
		}
		return runner.Checker.CheckSource(spec.Typed(input, spec.Tree{"source": source}))
	}
	document, err := spec.Load(input, nil, nil)
	if err != nil {
		return nil, err
	}
	return runner.Checker.CheckSource(document)
}
