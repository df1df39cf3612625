package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// ProgramPrefix starts the name of every plugin program that is found without a path.
const ProgramPrefix = "rf-exp-plugin-"

// Entry is a plugin that can be started.
type Entry struct {
	Kind    sdk.Kind
	Name    string
	Summary string
	Schema  string
	// Program and Args are the command that serves it.
	Program string
	Args    []string
}

// String gives the form `model "paper-cnn"`.
func (e Entry) String() string { return fmt.Sprintf("%s %q", e.Kind, e.Name) }

// Catalog finds the plugins that a spec may use. It runs another party's program only when a name
// calls for it. It is safe for concurrent use.
type Catalog struct {
	// Warn, if set, hears once of each program that a built-in hides.
	Warn func(format string, args ...any)

	builtIn  []Entry
	programs func() []string
	describe func(program string) ([]Entry, error)
	warned   sync.Map
}

// NewCatalog returns the catalog of the built-ins, and then of the programs in folders. Earlier ones win.
// The context covers the life of the catalog.
func NewCatalog(ctx context.Context, builtIn []Entry, folders ...string) *Catalog {
	var described sync.Map
	return &Catalog{
		builtIn:  builtIn,
		programs: sync.OnceValue(func() []string { return programsIn(folders...) }),
		describe: func(program string) ([]Entry, error) {
			once, _ := described.LoadOrStore(program, sync.OnceValues(func() ([]Entry, error) { return Describe(ctx, program) }))
			return once.(func() ([]Entry, error))()
		},
	}
}

// BuiltIn lists the plugins that come with the runner.
func (c *Catalog) BuiltIn() []Entry { return slices.Clone(c.builtIn) }

// Folders lists where programs are looked for: RF_EXP_PLUGIN_PATH, the user's folder, then PATH.
func Folders() []string {
	folders := filepath.SplitList(os.Getenv("RF_EXP_PLUGIN_PATH"))
	if config, err := os.UserConfigDir(); err == nil {
		folders = append(folders, filepath.Join(config, "rf-exp", "plugins"))
	}
	// As for os/exec, a relative entry of PATH does not count.
	return append(folders, slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(folder string) bool { return !filepath.IsAbs(folder) })...)
}

// programsIn lists the files in folders that are named as plugin programs, each once.
func programsIn(folders ...string) []string {
	var programs, targets []string
	for _, folder := range folders {
		files, _ := os.ReadDir(folder) // Most of these folders need not exist.
		for _, file := range files {
			if !strings.HasPrefix(file.Name(), ProgramPrefix) {
				continue
			}
			program, _ := filepath.Abs(filepath.Join(folder, file.Name()))
			target, _ := filepath.EvalSymlinks(program)
			// One that lacks only its executable bit is listed, so that the user hears why it does not work.
			_, notExecutable := exec.LookPath(program)
			if (notExecutable == nil || filepath.Ext(program) == "") && !isFolder(program) && !slices.Contains(targets, cmp.Or(target, program)) {
				programs, targets = append(programs, program), append(targets, cmp.Or(target, program))
			}
		}
	}
	return programs
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Find looks a plugin up by its name, or by a path as [Catalog.At] takes it.
func (c *Catalog) Find(kind sdk.Kind, name string) (Entry, error) {
	if filepath.IsAbs(name) {
		return c.findAt(kind, name)
	}
	named := func(e Entry) bool { return e.Kind == kind && e.Name == name }
	namesakes := slices.DeleteFunc(slices.Clone(c.programs()), func(program string) bool { return filepath.Base(program) != ProgramPrefix+name })
	if i := slices.IndexFunc(c.builtIn, named); i >= 0 {
		for _, program := range namesakes {
			if _, before := c.warned.LoadOrStore(program, true); !before && c.Warn != nil {
				c.Warn("The built-in %s is used, and not %s; to use that, give its path as `use`.", c.builtIn[i], program)
			}
		}
		return c.builtIn[i], nil
	}
	for _, program := range namesakes {
		entries, err := c.describe(program)
		if err != nil {
			return Entry{}, err
		}
		if i := slices.IndexFunc(entries, named); i >= 0 {
			return entries[i], nil
		}
	}
	all, faults := c.All()
	if i := slices.IndexFunc(all, named); i >= 0 {
		return all[i], nil
	}
	var names []string
	for _, entry := range all {
		if entry.Kind == kind {
			names = append(names, entry.Name)
		}
	}
	return Entry{}, errors.Join(fmt.Errorf("there is no %s named %q; %s", kind, name, words.Suggest(name, names)), faults)
}

func (c *Catalog) findAt(kind sdk.Kind, path string) (Entry, error) {
	offered, err := c.At(path)
	if err != nil {
		return Entry{}, err
	}
	entries := slices.DeleteFunc(slices.Clone(offered), func(e Entry) bool { return e.Kind != kind })
	switch len(entries) {
	case 0:
		return Entry{}, fmt.Errorf("%s offers the %s, and no %s; name it in the place of its kind", path, offered[0], kind)
	case 1:
		return entries[0], nil
	}
	return Entry{}, fmt.Errorf("%s offers both the %s and the %s; put its folder on RF_EXP_PLUGIN_PATH, and use a name", path, entries[0], entries[1])
}

// At lists the plugins of the program at an absolute path, or of the programs in the folder there.
// It gives one or more.
func (c *Catalog) At(path string) ([]Entry, error) {
	programs := []string{path}
	if isFolder(path) {
		if programs = programsIn(path); len(programs) == 0 {
			return nil, fmt.Errorf("the folder %s holds no program named %s*; build the plugin first, as with `go build`", path, ProgramPrefix)
		}
	}
	var offered []Entry
	for _, program := range programs {
		entries, err := c.describe(program)
		if err != nil {
			return nil, err
		}
		offered = append(offered, entries...)
	}
	return offered, nil
}

// All lists every plugin that a name finds. The error tells of programs that are faulty or hidden.
func (c *Catalog) All() ([]Entry, error) {
	var asked sync.WaitGroup
	for _, program := range c.programs() {
		asked.Go(func() { _, _ = c.describe(program) })
	}
	asked.Wait()
	var offered []Entry
	var faults []error
	for _, program := range c.programs() {
		entries, err := c.describe(program)
		offered, faults = append(offered, entries...), append(faults, err)
	}
	// As in Find, a program that has the plugin's own name comes before one that has not.
	stranger := func(e Entry) bool { return filepath.Base(e.Program) != ProgramPrefix+e.Name }
	namesakes := slices.DeleteFunc(slices.Clone(offered), stranger)
	all := slices.Clone(c.builtIn)
	for _, entry := range append(namesakes, slices.DeleteFunc(offered, func(e Entry) bool { return !stranger(e) })...) {
		if i := slices.IndexFunc(all, func(e Entry) bool { return e.Kind == entry.Kind && e.Name == entry.Name }); i >= 0 {
			winner := "that of " + all[i].Program
			if i < len(c.builtIn) {
				winner = "the built-in"
			}
			faults = append(faults, fmt.Errorf("the %s of %s is hidden by %s; rename it, or give its path as `use`", entry, entry.Program, winner))
		} else {
			all = append(all, entry)
		}
	}
	return all, errors.Join(faults...)
}
