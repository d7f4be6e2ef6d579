package app

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/zeroset3d/zeroset/internal/base/files"
)

// A pathFlag may start with ~, which a shell leaves alone in --output=~/a.png.
type pathFlag string

func (p *pathFlag) Type() string   { return "FILE" }
func (p *pathFlag) String() string { return string(*p) }

func (p *pathFlag) Set(text string) error {
	*p = pathFlag(files.ExpandHome(text))
	return nil
}

// explainFlag replaces what package strconv says of a number.
func explainFlag(_ *cobra.Command, err error) error {
	invalid, ok := errors.AsType[*pflag.InvalidValueError](err)
	if !ok || !errors.Is(err, strconv.ErrSyntax) {
		return err
	}
	switch flag := invalid.GetFlag(); flag.Value.Type() {
	case "float64":
		return fmt.Errorf("--%s takes a number with a point and no unit, such as 0.5; not %q", flag.Name, invalid.GetValue())
	case "int":
		return fmt.Errorf("--%s takes a whole number, not %q", flag.Name, invalid.GetValue())
	}
	return err
}

// checkDashes finds flags whose hyphens a word processor has made into dashes.
func checkDashes(args []string) error {
	for _, arg := range args {
		if strings.IndexAny(arg, "–—−‑") != 0 {
			continue
		}
		if _, err := os.Stat(arg); err != nil {
			return usagef("%q starts with a long dash; type a flag with - or --", arg)
		}
	}
	return nil
}
