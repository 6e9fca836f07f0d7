package ptytest

import "image"

// flickerCounter follows the cells that have shown a Sixel or iTerm2 image since the last DA1.
type flickerCounter struct {
	seenBlank map[image.Point]bool // for each such cell, whether it has since been seen erased
	count     int
}

// Flickers returns how many times a cell lost its Sixel or iTerm2 image and got one again, with
// no DA1 query in between. It does not count if one synchronized update hides the whole gap.
// Kitty images are not watched.
func (t *Terminal) Flickers() int {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.screen.flicker.count
}

// restartFlickerWatch forgets the cells that have been erased so far.
func (s *screen) restartFlickerWatch() {
	s.flicker.seenBlank = map[image.Point]bool{}
	for at := range points(s.Bounds()) {
		if s.patchAt(at) != nil {
			s.flicker.seenBlank[at] = false
		}
	}
}

// noteErasedCells is called at both ends of a synchronized update.
func (s *screen) noteErasedCells() {
	for at := range s.flicker.seenBlank {
		s.noteIfErased(at)
	}
}

func (s *screen) noteIfErased(at image.Point) {
	_, hadImage := s.flicker.seenBlank[at]
	inView := s.frozen == nil
	if hadImage && inView && s.patchAt(at) == nil {
		s.flicker.seenBlank[at] = true
	}
}

// notePainted is called just before an image is put on a cell.
func (s *screen) notePainted(at image.Point) {
	s.noteIfErased(at)
	if s.flicker.seenBlank[at] {
		s.flicker.count++
	}
	s.flicker.seenBlank[at] = false
}
