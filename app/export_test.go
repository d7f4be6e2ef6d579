package app

import (
	"context"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// An interrupter is a user who presses Ctrl-C at the first thing printed.
type interrupter struct {
	screen strings.Builder
	cancel func()
}

func (i *interrupter) Write(b []byte) (int, error) {
	i.cancel()
	return i.screen.Write(b)
}

func TestNoiseGetsACoarserToleranceAndAWarningBeforeTheWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	user, command := &interrupter{cancel: cancel}, exportCommand()
	command.SilenceErrors, command.SilenceUsage = true, true
	command.SetErr(user)
	command.SetArgs([]string{"-e", "(noise(20p) < 0) & box(100, 100, 100)", "--stats"})
	err := command.ExecuteContext(ctx)

	warning := regexp.MustCompile(`^zeroset: warning: the tolerance is ([\d.]+) mm, since 0\.02 mm .*; --tolerance overrides this\n$`)
	match := warning.FindStringSubmatch(user.screen.String())
	if match == nil || !errors.Is(err, context.Canceled) {
		t.Fatalf("it printed %q; error %v", user.screen.String(), err)
	}
	if reached, _ := strconv.ParseFloat(match[1], 64); reached <= 0.02 {
		t.Errorf("the tolerance reached is %s", match[1])
	}
}
