package svg

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

type element struct {
	name     string // "" if it belongs to another vocabulary
	line     int
	parent   *element
	children []*element
	// values has its attributes, and then whatever the styles say instead.
	values map[string]string
	names  []string // that selectors may call it by
	text   []byte   // of a style sheet
}

func (e *element) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: <%.40s>: %w", e.line, e.name, fmt.Errorf(format, args...))
}

// parseXML gives the elements in the order of the text.
func parseXML(text string) (all []*element, err error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	// The text is UTF-8 by now. Only names and labels can have suffered if it was not.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	var open *element
	for depth := 0; len(all) == 0 || open != nil; {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d: %.200s", syntax.Line, strings.Replace(syntax.Msg, "EOF", "end of the file", 1))
		} else if errors.Is(err, io.EOF) {
			return nil, errors.New("it has no <svg> element")
		} else if err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		switch token := token.(type) {
		case xml.Directive:
			if decoder.Entity == nil {
				decoder.Entity, err = entities(string(token), text)
			}
		case xml.StartElement:
			open = newElement(token, open, line)
			all, depth = append(all, open), depth+1
			switch {
			case all[0].name != "svg":
				err = fmt.Errorf("it starts with <%.40s>, not with the <svg> of a drawing", token.Name.Local)
			case depth > maxDepth:
				err = errTooDeep
			case len(all) > maxElements:
				err = errTooManyElements
			}
		case xml.EndElement:
			open, depth = open.parent, depth-1
		case xml.CharData:
			if open != nil && open.name == "style" {
				open.text = append(open.text, token...)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
	}
	return all, nil
}

func newElement(start xml.StartElement, parent *element, line int) *element {
	e := &element{line: line, parent: parent, values: make(map[string]string, len(start.Attr))}
	if space := start.Name.Space; space == "" || space == "http://www.w3.org/2000/svg" {
		e.name = start.Name.Local
	}
	for _, a := range start.Attr {
		if a.Name.Space == "" || a.Name.Local == "href" && e.values["href"] == "" {
			e.values[a.Name.Local] = strings.TrimSpace(a.Value)
		}
	}
	if parent != nil {
		parent.children = append(parent.children, e)
	}
	return e
}

var plainEntity = regexp.MustCompile(`<!ENTITY\s+(\S+)\s+("[^"<&]*"|'[^'<&]*')`)

// entities reads those of a DOCTYPE that are plain text, as Illustrator writes them.
// To use any other is an error.
func entities(doctype, text string) (map[string]string, error) {
	values := map[string]string{}
	for _, match := range plainEntity.FindAllStringSubmatch(doctype, -1) {
		values[match[1]] = match[2][1 : len(match[2])-1]
	}
	size := 0
	for after := range strings.SplitSeq(text, "&") {
		name, _, _ := strings.Cut(after, ";")
		size += len(values[name])
		if size > MaxBytes {
			return nil, fmt.Errorf("its entities come to more than %d MB", MaxBytes>>20)
		}
	}
	return values, nil
}
