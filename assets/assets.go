// Package assets embeds the files that are built into the program. It is no part of the library:
// the program reads the files through internal/base/bundled.
package assets

import "embed"

// Files has the folders library, examples, samples and fonts, and icon.png. What is in them
// changes from one version to the next. The fonts come under the licence in fonts/OFL.txt.
//
//go:embed library examples samples fonts icon.png
var Files embed.FS
