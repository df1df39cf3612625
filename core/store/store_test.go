package store

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newCache(t *testing.T) *Cache {
	t.Setenv("RF_EXP_CACHE", t.TempDir())
	cache, err := OpenCache()
	must(t, err)
	return cache
}

func TestAnEditedFileGetsANewHash(t *testing.T) {
	cache, path := newCache(t), filepath.Join(t.TempDir(), "data")
	for content, want := range map[string]string{
		"abc": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
		"abd": "a52d159f262b2c6ddb724a61840befc36eb30c88877a4030b65cbe86298449c9",
	} {
		must(t, os.WriteFile(path, []byte(content), 0o644))
		if got, err := cache.HashFile(t.Context(), path); got != want {
			t.Errorf("%s: got %s, %v", content, got, err)
		}
	}
}

func TestADamagedCheckpointIsNotTrusted(t *testing.T) {
	for _, damaged := range []string{"", "weights", indexFile} {
		checkpoint, err := newCache(t).OpenCheckpoint(t.Context(), "key", nil)
		must(t, err)
		must(t, os.WriteFile(checkpoint.Path("weights"), []byte("7777"), 0o644))
		must(t, os.WriteFile(checkpoint.Path("stale"), nil, 0o644))
		must(t, checkpoint.Commit([]int{7777}, "weights"))
		if damaged != "" {
			content, _ := os.ReadFile(checkpoint.Path(damaged))
			must(t, os.WriteFile(checkpoint.Path(damaged), bytes.Replace(content, []byte("7777"), []byte("7778"), 1), 0o644))
		}
		var state []int
		if sound := checkpoint.Restore(&state); sound != (damaged == "") || sound && state[0] != 7777 {
			t.Errorf("with %q damaged: got %t, %v", damaged, sound, state)
		}
		if _, err := os.Stat(checkpoint.Path("stale")); err == nil {
			t.Error("a commit must remove the files that it does not name")
		}
		must(t, checkpoint.Close())
	}
}

func TestACheckpointHasOneOwner(t *testing.T) {
	cache := newCache(t)
	first, err := cache.OpenCheckpoint(t.Context(), "key", nil)
	must(t, err)
	defer first.Close()
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	if _, err := cache.OpenCheckpoint(ctx, "key", giveUp); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want to wait until cancelled", err)
	}
}

func TestOtherResultsMoveAside(t *testing.T) {
	output, err := OpenOutput(filepath.Join(t.TempDir(), "out"))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(output.Dir, "notes.txt"), []byte("mine"), 0o644))
	weights := filepath.Join(ModelFolder(0), WeightsFile)
	previous := ""
	for i, study := range []string{"a", "a", "b", "a", "b"} {
		moved, err := output.Write(map[string]File{ResultsFile: {Content: []byte(study)}, weights: {Content: []byte(study)}})
		must(t, err)
		if (moved != "") != (i >= 2) {
			t.Fatalf("study %d moved %q", i, moved)
		}
		for dir, want := range map[string]string{output.Dir: study, moved: previous} {
			for _, name := range []string{ResultsFile, weights} {
				if got, _ := os.ReadFile(filepath.Join(dir, name)); dir != "" && string(got) != want {
					t.Errorf("study %d: %s in %s holds %q, want %q", i, name, dir, got, want)
				}
			}
		}
		previous = study
	}
	must(t, os.WriteFile(filepath.Join(output.Dir, weights), []byte("edited"), 0o644))
	moved, err := output.Write(map[string]File{ResultsFile: {Content: []byte("b")}, weights: {Content: []byte("b")}})
	if edited, _ := os.ReadFile(filepath.Join(moved, weights)); err != nil || string(edited) != "edited" {
		t.Errorf("an edited file was lost: %v", err)
	}
	if notes, _ := os.ReadFile(filepath.Join(output.Dir, "notes.txt")); string(notes) != "mine" {
		t.Error("the user's own file must stay")
	}
}
