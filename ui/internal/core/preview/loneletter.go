package preview

import "regexp"

// A shown is a model that has been in the scene.
type shown struct {
	*subject
	result Result
	text   string
}

var loneLetter = regexp.MustCompile(`(?m)^[ \t]*[pxyz]$`)

// undoLoneLetter is for when a text has an error. The p of "param" is a list of fields, and so
// draws an endless model, which should not stay up as the last good one while the word is finished.
func (p *Preview) undoLoneLetter(text string) (restored *Result) {
	before, last := p.recent[0], p.recent[1]
	if last.subject == nil || !last.isEndless() || !loneLetter.MatchString(last.text) || loneLetter.MatchString(text) {
		return nil
	}
	p.recent = [2]shown{1: before}
	if before.subject == nil {
		p.scene.subject, p.framings = nil, [2]*framing{}
	} else {
		p.show(before.subject)
	}
	p.subjectEdit, p.isCurrent = before.result.Edit, false
	p.followAfterPause()
	return &before.result
}

func (s *subject) isEndless() bool { return s.solid.Endless || s.isEndlessPlot }
