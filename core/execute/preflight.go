package execute

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/slurm"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/sdk"
)

const (
	// slurmFolder is where, in an output folder, the jobs' files and logs lie.
	slurmFolder = "slurm"
	// WorkCommand is the hidden command that calls [Runner.Work].
	WorkCommand = "work"
)

// joinCluster readies a study for Slurm, and has a node check that it sees the data, the plugins and the cache.
func (x *session) joinCluster(ctx context.Context) (err error) {
	dir, err := filepath.Abs(filepath.Join(x.Out, slurmFolder))
	if err != nil {
		return err
	}
	program, err := x.shareProgram(ctx, dir)
	if err != nil {
		return err
	}
	cluster, err := slurm.Open(ctx, dir, *x.Slurm, []string{program, WorkCommand}, x.Progress.Once)
	if err != nil {
		return err
	}
	r := &remote{Cluster: cluster, queue: make(chan struct{}, x.jobs)}
	if r.sites, err = x.preflight(ctx, r, dir); err != nil {
		return errors.Join(err, cluster.Close())
	}
	x.remote = r
	return nil
}

// shareProgram copies this program to dir, as the nodes may not see where it lies.
func (x *session) shareProgram(ctx context.Context, dir string) (string, error) {
	own, err := os.Executable()
	if err != nil {
		return "", err
	}
	hash, err := x.cache.HashProgram(ctx, own)
	if err != nil {
		return "", err
	}
	shared := filepath.Join(dir, "bin", hash[:12], "rf-exp")
	if _, err := os.Stat(shared); errors.Is(err, fs.ErrNotExist) {
		content, err := os.ReadFile(own)
		if err != nil {
			return "", err
		}
		if err := store.WriteFile(shared, content); err != nil {
			return "", err
		}
	}
	return shared, os.Chmod(shared, 0o755)
}

// preflight returns how the nodes compute. A restarted or edited study asks for the sites that it had.
func (x *session) preflight(ctx context.Context, r *remote, dir string) (map[string]host.Site, error) {
	var held struct {
		// Kernel is the user's choice, which sets aside the sites that another choice gave.
		Kernel string
		Order  string
		Sites  map[string]host.Site
	}
	file := filepath.Join(dir, "sites.json")
	if store.ReadJSON(file, &held) != nil || held.Kernel != os.Getenv(sdk.KernelVariable) {
		held.Kernel, held.Order, held.Sites = os.Getenv(sdk.KernelVariable), "", nil
	}
	o, err := x.checkOrder(ctx)
	if err != nil {
		return nil, err
	}
	id := store.Digest(o, x.Slurm)
	if id == held.Order {
		return held.Sites, nil
	}
	x.Progress.Printf("Slurm: checking that a node sees the data, the plugins and the cache")
	for i := range o.Runs {
		o.Runs[i].Site = held.Sites[o.Runs[i].SiteName]
	}
	ended, answer, err := r.send(ctx, x.Progress.Printf, id, o)
	if err != nil {
		return nil, err
	}
	if answer.Sites == nil {
		return nil, fmt.Errorf("the job that checks a node did not finish%s", lastWords(ended.Log))
	}
	held.Order, held.Sites = id, answer.Sites
	return held.Sites, store.WriteFile(file, store.JSON(held))
}

// checkOrder asks for one run of each data set and each choice of plugins to be built.
func (x *session) checkOrder(ctx context.Context) (order, error) {
	o := order{Cache: x.cache.Dir()}
	seen := map[string]bool{}
	add := func(s *spec.Spec, r *run) error {
		names := []any{r.data.corpus.digest, siteName(s)}
		for _, plugin := range s.Plugins() {
			names = append(names, plugin.Name)
		}
		if seen[spec.Show(names)] {
			return nil
		}
		ordered := x.ordered(s, r)
		var err error
		ordered.Plugins, _, err = x.pluginsAndSite(ctx, s, r.data)
		seen[spec.Show(names)], o.Runs = true, append(o.Runs, ordered)
		return err
	}
	for _, at := range x.points {
		for _, r := range at.runs {
			if err := add(r.spec, r); err != nil {
				return o, err
			}
		}
	}
	return o, nil
}
