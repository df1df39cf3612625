package samplefile

import (
	"cmp"
	"context"
	"crypto/sha512"
	"encoding/hex"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"os"
	"strings"

	"rf-exp.example/rf-exp.git/sdk"
)

// Verify reads what a recording's checksums cover, and gives a sentence for each that does not hold.
func Verify(ctx context.Context, recording sdk.Recording) (faults []string, err error) {
	for _, stated := range recording.Checksums {
		path := beside(recording.Path, stated.File)
		sum, err := sumOf(ctx, path, stated)
		if err != nil {
			return nil, cmp.Or(context.Cause(ctx), err)
		}
		if !strings.EqualFold(sum, stated.Sum) {
			faults = append(faults, fmt.Sprintf("the %s of %s is %.12s, but its metadata says %.12s; %s", stated.Algorithm, cmp.Or(stated.File, "its data"), sum, stated.Sum, stated.WayOut))
		}
	}
	return faults, nil
}

func sumOf(ctx context.Context, path string, stated sdk.Checksum) (string, error) {
	var sum hash.Hash
	switch stated.Algorithm {
	case "sha512":
		sum = sha512.New()
	case "crc32":
		sum = crc32.NewIEEE()
	default:
		return "", fmt.Errorf("%s: the source gave a checksum of the unknown kind %q", path, stated.Algorithm)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })()
	_, err = io.Copy(sum, io.NewSectionReader(file, stated.Offset, stated.Bytes))
	return hex.EncodeToString(sum.Sum(nil)), err
}
