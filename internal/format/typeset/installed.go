package typeset

import (
	"cmp"
	"encoding/binary"
	"io"
	"io/fs"
	"iter"
	"log"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/fontscan"

	"github.com/zeroset3d/zeroset/internal/base/files"
)

// Extensions are those of font files.
var Extensions = []string{".ttf", ".otf", ".ttc"}

// An Installed is a font in one of the system's folders.
type Installed struct {
	Name, Path string
	Member     Member
}

// A Catalogue finds installed fonts by name. It reads only their headers, and unlike
// fontscan's index it writes nothing to disk. Goroutines may share one. The zero Catalogue is ready.
type Catalogue struct {
	mu      sync.Mutex
	scanned time.Time
	all     []Installed
	byName  map[string]Installed
	having  map[rune]string
}

// nameKey leaves out what people spell differently.
func nameKey(name string) string { return separators.Replace(strings.ToLower(name)) }

var separators = strings.NewReplacer(" ", "", "-", "", "_", "")

// Find looks for a family with a style, such as "DejaVu Sans Bold", or for a family's regular style.
func (c *Catalogue) Find(name string) (found Installed, ok bool) {
	// A font may have been installed since, but most unknown names are half typed.
	const staleAfter = 10 * time.Second
	c.mu.Lock()
	defer c.mu.Unlock()
	if found, ok = c.byName[nameKey(name)]; !ok && time.Since(c.scanned) > staleAfter {
		c.scan()
		found, ok = c.byName[nameKey(name)]
	}
	return found, ok
}

// Names lists the fonts that are built in, and those that [Catalogue.Find] has seen.
func (c *Catalogue) Names() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	names := slices.Collect(maps.Keys(builtIn))
	for _, f := range c.all {
		names = append(names, f.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Having names an installed font that has a character, or gives "".
func (c *Catalogue) Having(r rune) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.scanned.IsZero() {
		c.scan()
	}
	if name, ok := c.having[r]; ok {
		return name
	}
	c.having[r] = ""
	for i, f := range c.all {
		if f.Member.instance == 0 && f.has(r) {
			c.having[r] = f.Name
			c.all = slices.Insert(slices.Delete(c.all, i, i+1), 0, f) // it will have the next letter too
			break
		}
	}
	return c.having[r]
}

func (f Installed) has(r rune) (has bool) {
	withLoaders(f.Path, func(loaders []*opentype.Loader) {
		if table, _, err := tables.ParseCmap(rawTable(loaders[f.Member.index], "cmap")); err == nil {
			if cmap, _, err := font.ProcessCmap(table, tables.FPNone); err == nil {
				id, _ := cmap.Lookup(r)
				has = id != 0
			}
		}
	})
	return has
}

func (c *Catalogue) scan() {
	c.all, c.byName, c.having = nil, map[string]Installed{}, map[rune]string{}
	byFamily := map[string]Installed{}
	for path := range fontFiles() {
		withLoaders(path, func(loaders []*opentype.Loader) {
			for index, loader := range loaders {
				if !slices.ContainsFunc([]string{"glyf", "CFF ", "CFF2"}, func(tag string) bool { return loader.HasTable(opentype.MustNewTag(tag)) }) {
					continue
				}
				for instance, s := range stylesOf(loader) {
					f := Installed{s.names[0], path, Member{index, instance}}
					c.all = append(c.all, f)
					for _, name := range s.names {
						c.byName[nameKey(name)] = cmp.Or(c.byName[nameKey(name)], f)
					}
					byFamily[nameKey(s.family)] = cmp.Or(byFamily[nameKey(s.family)], f)
				}
			}
		})
	}
	maps.Copy(byFamily, c.byName) // a family with no regular style stands for its first
	c.byName, c.scanned = byFamily, time.Now()
	slices.SortStableFunc(c.all, func(a, b Installed) int { return len(a.Name) - len(b.Name) }) // plain styles first
}

func fontFiles() iter.Seq[string] {
	folders, _ := fontscan.DefaultFontDirectories(log.New(io.Discard, "", 0)) // there may be none
	return func(yield func(string) bool) {
		more := true
		for _, folder := range folders {
			// With the separator, a folder that is a link is followed. What cannot be read is passed over.
			_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, _ fs.DirEntry, _ error) error {
				if more && slices.Contains(Extensions, strings.ToLower(filepath.Ext(path))) {
					more = yield(path)
				}
				return nil
			})
		}
	}
}

// withLoaders does nothing if the file is not a font.
func withLoaders(path string, use func([]*opentype.Loader)) {
	file, size, err := files.Open(path)
	if err != nil {
		return
	}
	defer func() { _ = file.Close() }()
	_ = recovering(func() error {
		loaders, err := newLoaders(file, size)
		if err == nil {
			use(loaders)
		}
		return err
	})
}

// rawTable is empty if there is no such table.
func rawTable(loader *opentype.Loader, tag string) []byte {
	data, _ := loader.RawTable(opentype.MustNewTag(tag))
	return data
}

// A style is a font as it comes, or a named instance of a variable font.
type style struct {
	names      []string // the usual one first
	family     string
	variations []font.Variation
}

// The IDs of OpenType's name table.
const (
	familyID, subfamilyID, fullNameID, postScriptID = 1, 2, 4, 6
	typographicFamilyID, typographicSubfamilyID     = 16, 17
)

func stylesOf(loader *opentype.Loader) []style {
	names, _, _ := tables.ParseName(rawTable(loader, "name")) // a font with no names still draws
	family := cmp.Or(names.Name(typographicFamilyID), names.Name(familyID), "the font")
	named := func(subfamily string) style {
		s := style{family: family, names: []string{family + " " + subfamily}}
		if slices.Contains([]string{"", "regular", "book", "roman", "normal"}, nameKey(subfamily)) {
			s.names = []string{family, family + " " + subfamily, family + " Regular"}
		}
		return s
	}
	first := named(cmp.Or(names.Name(typographicSubfamilyID), names.Name(subfamilyID)))
	first.names = append(first.names, names.Name(fullNameID), names.Name(postScriptID), names.Name(familyID)+" "+names.Name(subfamilyID))
	styles, records := []style{first}, variationsOf(loader)
	for _, instance := range records.Instances {
		s := named(names.Name(tables.NameID(instance.SubfamilyNameID)))
		for i, axis := range records.Axis {
			s.variations = append(s.variations, font.Variation{Tag: axis.Tag, Value: instance.Coordinates[i]})
		}
		styles = append(styles, s)
	}
	return styles
}

// variationsOf reads the header of fvar itself, since [tables.ParseFvar] mistakes the size of an instance.
func variationsOf(loader *opentype.Loader) tables.FvarRecords {
	const headerSize = 16
	data := rawTable(loader, "fvar")
	field := func(offset int) int { return int(binary.BigEndian.Uint16(data[offset:])) }
	if len(data) >= headerSize && field(4) <= len(data) && field(14) > 4*field(8) {
		if records, _, err := tables.ParseFvarRecords(data[field(4):], field(8), field(12), field(14)); err == nil {
			return records
		}
	}
	return tables.FvarRecords{}
}
