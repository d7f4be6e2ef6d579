package ui

// A gesture is something done with the mouse, or with a key that no menu shows.
type gesture struct{ topic, action, how string }

// teach adds a gesture to the list of shortcuts. The topic is usually a menu's name.
func (w *window) teach(topic, action, how string) {
	w.gestures = append(w.gestures, gesture{topic, action, how})
}
