package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/zeroset3d/zeroset/bench/internal/process"
)

// peakMegabytes goes through a fresh copy of this program. On Linux a process starts
// with its parent's peak, and this one's grows with the pictures that it compares.
func peakMegabytes(command []string) (float64, error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	output, err := execute(slices.Concat([]string{self, "-peak", "--"}, command)...)
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(output, 64)
}

func printPeak(args []string) error {
	if len(args) == 0 {
		return errors.New("-peak needs a command")
	}
	_, result, err := process.Command{Args: args}.Output(context.Background())
	if err == nil {
		fmt.Print(result.Megabytes)
	}
	return err
}
