package model

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend"
)

// ErrNoPart says that a model has no part of some name.
var ErrNoPart = errors.New("there is no part")

// A Part is a separate object for exports. It has no parts of its own.
type Part struct {
	Name string
	*Model
}

// Parts compiles the parts, as [frontend.Program.Parts] lists them: nil if the script names none.
func (m *Model) Parts(ctx context.Context) ([]Part, error) {
	programs, err := m.program.Parts(ctx)
	if err != nil {
		return nil, err
	}
	var parts []Part
	for _, p := range programs {
		compiled, err := m.compilePart(ctx, p)
		if err != nil {
			return nil, err
		}
		parts = append(parts, Part{p.Name, compiled})
	}
	return parts, nil
}

// PartNames lists the parts without compiling them.
func (m *Model) PartNames(ctx context.Context) (names []string, err error) {
	programs, err := m.program.Parts(ctx)
	for _, p := range programs {
		names = append(names, p.Name)
	}
	return names, err
}

// Part compiles one part. For an unknown name the error is [ErrNoPart], and lists those there are.
func (m *Model) Part(ctx context.Context, name string) (*Model, error) {
	programs, err := m.program.Parts(ctx)
	if err != nil {
		return nil, err
	}
	if programs == nil {
		return nil, fmt.Errorf("%w %q: the model has none; name one with part(s, %q)", ErrNoPart, name, name)
	}
	var names []string
	for _, p := range programs {
		if p.Name == strings.TrimSpace(name) {
			return m.compilePart(ctx, p)
		}
		names = append(names, strconv.Quote(p.Name))
	}
	return nil, fmt.Errorf("%w %q: the model has %s", ErrNoPart, name, strings.Join(names, ", "))
}

func (m *Model) compilePart(ctx context.Context, p frontend.Part) (*Model, error) {
	return m.found.parts.Get(ctx, p.Name, func() (*Model, error) { return build(ctx, p.Program, m.optimizer, m.backend) })
}
