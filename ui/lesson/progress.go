package lesson

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"mixwell/internal/rows"
	"mixwell/internal/safefile"
)

// progressVersion is that of the file's format.
const progressVersion = 1

// progressFile is what is stored.
type progressFile struct {
	Version int             `json:"version"`
	Lessons map[string]Work `json:"lessons"` // by Lesson.key
}

// Work is what a learner has done of one lesson. It holds all that its record prints.
type Work struct {
	Title string     `json:"title"`
	Date  time.Time  `json:"date"` // of the latest change
	Pages []PageWork `json:"pages"`
}

// PageWork is what they have done of one page.
type PageWork struct {
	Question    string `json:"question,omitempty"`
	TakesAnswer bool   `json:"asks,omitempty"`
	Answer      string `json:"answer,omitempty"`
	IsRight     bool   `json:"right,omitempty"`
	IsLate      bool   `json:"late,omitempty"` // the answer came after the result had been seen

	Goal   string `json:"goal,omitempty"`
	Result string `json:"result,omitempty"` // of the run that met it, or else of the latest try
	IsMet  bool   `json:"met,omitempty"`

	Command string `json:"command,omitempty"` // repeats their run
	IsRead  bool   `json:"read,omitempty"`    // to the end of its explanation
}

func (p PageWork) isDone() bool {
	return p.IsRead && (!p.TakesAnswer || p.Answer != "") && (p.Goal == "" || p.IsMet)
}

func (w Work) isDone() bool {
	isToDo := func(p PageWork) bool { return !p.isDone() }
	return w.Pages != nil && !slices.ContainsFunc(w.Pages, isToDo)
}

// Progress is a learner's work on all lessons. If its file cannot be read or written,
// it goes on in memory. It is safe for concurrent use.
type Progress struct {
	path string // empty if there is no folder for it

	mutex   sync.Mutex
	lessons map[string]Work
	unsaved map[string]Work
	trouble error // with the file, the last time that it was used

	saving sync.Mutex
}

// StatePath returns where progress is kept, following the XDG Base Directory specification.
// It is empty if the user has no home folder.
func StatePath() string {
	folder := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(folder) {
		home, err := os.UserHomeDir()
		if err != nil {
			return ""
		}
		folder = filepath.Join(home, ".local", "state")
	}
	return filepath.Join(folder, "mixwell", "lessons.json")
}

// OpenProgress reads what has been stored at a path, if anything has.
func OpenProgress(path string) *Progress {
	p := &Progress{path: path, unsaved: map[string]Work{}}
	p.lessons, p.trouble = p.read()
	return p
}

var errDamaged = errors.New("it is damaged")

// read always returns a map, which is empty after an error.
func (p *Progress) read() (map[string]Work, error) {
	const mostBytes = 64 << 20
	none := map[string]Work{}
	if p.path == "" {
		return none, errors.New("there is no home folder, and XDG_STATE_HOME is not set")
	}
	info, err := os.Stat(p.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return none, nil
	case err != nil:
		return none, err
	case !info.Mode().IsRegular(): // to open a pipe would be to wait for ever
		return none, fmt.Errorf("%s is not a plain file", p.path)
	case info.Size() > mostBytes:
		return none, fmt.Errorf("%s: %w", p.path, errDamaged)
	}
	text, err := rows.ReadText(p.path, mostBytes)
	if _, isUnreadable := errors.AsType[*fs.PathError](err); isUnreadable {
		return none, err
	}
	var stored progressFile
	err = errors.Join(err, json.Unmarshal([]byte(text), &stored))
	switch {
	case stored.Version > progressVersion:
		return none, fmt.Errorf("%s is from a later version of mixwell", p.path)
	case err != nil || stored.Lessons == nil:
		return none, fmt.Errorf("%s: %w", p.path, errDamaged)
	}
	return stored.Lessons, nil
}

// Trouble returns what went wrong when the file was last read or written, or nil.
func (p *Progress) Trouble() error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.trouble
}

// workOn returns a copy of the work on a lesson, without any on pages that have since been changed.
func (p *Progress) workOn(l *Lesson) Work {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	stored := p.lessons[l.key()]
	work := Work{Title: l.Title, Date: stored.Date}
	for i := range l.Pages {
		page := l.Pages[i].blankWork()
		if i < len(stored.Pages) {
			if old := stored.Pages[i]; old.Question == page.Question && old.Goal == page.Goal {
				page = old
			}
		}
		work.Pages = append(work.Pages, page)
	}
	return work
}

// change edits the work on one page, and reports whether that made any difference.
func (p *Progress) change(l *Lesson, page int, edit func(*PageWork)) bool {
	work := p.workOn(l)
	before := work.Pages[page]
	edit(&work.Pages[page])
	if work.Pages[page] == before {
		return false
	}
	work.Date = time.Now()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.lessons[l.key()] = work
	p.unsaved[l.key()] = work
	return true
}

// Save writes the lessons that have changed. It keeps what other screens have stored meanwhile.
func (p *Progress) Save() error {
	p.saving.Lock()
	defer p.saving.Unlock()
	p.mutex.Lock()
	changed := maps.Clone(p.unsaved)
	p.mutex.Unlock()
	if len(changed) == 0 {
		return nil
	}

	err := p.write(changed)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.trouble = err
	maps.DeleteFunc(p.unsaved, func(key string, work Work) bool {
		return err == nil && slices.Equal(work.Pages, changed[key].Pages)
	})
	return err
}

func (p *Progress) write(changed map[string]Work) error {
	stored, err := p.read()
	if errors.Is(err, errDamaged) { // it is set aside, since someone may yet mend it
		err = os.Rename(p.path, p.path+".damaged")
	}
	if err != nil {
		return err
	}
	const private = 0o700
	if err := os.MkdirAll(filepath.Dir(p.path), private); err != nil {
		return err
	}
	maps.Copy(stored, changed)
	return safefile.Replace(p.path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(progressFile{Version: progressVersion, Lessons: stored})
	})
}
