package overlay

import (
	"image"
	"io"
	"slices"
	"strings"

	"charm.land/bubbles/v2/list"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"mixwell/internal/words"
	"mixwell/ui/event"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
)

// Choice is one item of a picker.
type Choice struct{ Name, About string }

// FilterValue implements list.Item.
func (c Choice) FilterValue() string { return c.Name }

// Picked is what the user chose.
type Picked struct {
	Index int    // of the choice; -1 if the typed text matched none
	Name  string // of the choice, or else the typed text
}

// Picker is a list to choose from, which typing narrows.
type Picker struct {
	// SearchOnly makes j, k and q type, like other letters, even before anything has been typed.
	SearchOnly bool
	// Required means that there is nothing behind the picker, so leaving it quits.
	Required bool

	title   string
	list    list.Model
	search  textinput.Model
	message func(Picked) tea.Msg
	rows    plot.Rect // where the choices were last drawn
}

// NewPicker returns a picker with the cursor on the current choice.
// Once the user has chosen, it closes and sends the message that the function makes.
func NewPicker(title string, choices []Choice, current int, message func(Picked) tea.Msg) *Picker {
	p := &Picker{title: title, search: newInput(" › "), message: message}
	items := make([]list.Item, len(choices))
	for i, choice := range choices {
		items[i] = Choice{Name: oneLine(choice.Name), About: oneLine(choice.About)}
	}
	p.list = list.New(items, choiceRow{}, 0, 0)
	p.list.SetShowTitle(false)
	p.list.SetShowFilter(false)
	p.list.SetShowStatusBar(false)
	p.list.SetShowPagination(false)
	p.list.SetShowHelp(false)
	p.list.Filter = rankByName
	p.list.Select(max(current, 0))
	return p
}

func oneLine(text string) string { return strings.ReplaceAll(text, "\n", " ") }

// rankByName keeps the names that hold the typed text: an exact match first, then those that
// begin with it. The list's own fuzzy filter would offer theta[12] for theta[2].
func rankByName(typed string, names []string) []list.Rank {
	typed = strings.ToLower(strings.TrimSpace(typed))
	var exact, beginning, within []list.Rank
	for i, name := range names {
		name = strings.ToLower(name)
		switch {
		case name == typed:
			exact = append(exact, list.Rank{Index: i})
		case strings.HasPrefix(name, typed):
			beginning = append(beginning, list.Rank{Index: i})
		case strings.Contains(name, typed):
			within = append(within, list.Rank{Index: i})
		}
	}
	return slices.Concat(exact, beginning, within)
}

// Update implements Overlay.
func (p *Picker) Update(msg tea.Msg) tea.Msg {
	if mouse, ok := msg.(tea.MouseMsg); ok {
		return p.takeMouse(mouse)
	}
	switch p.command(msg) {
	case "down", "j", "tab":
		p.list.CursorDown()
	case "up", "k", "shift+tab":
		p.list.CursorUp()
	case "pgdown":
		p.pageDown()
	case "pgup":
		p.pageUp()
	case "q":
		return event.Quit{}
	case "esc":
		return p.goBack()
	case "enter":
		return p.choose()
	default:
		p.editSearch(msg)
	}
	return nil
}

// goBack closes the picker. If that would end the program, it first only clears the search.
func (p *Picker) goBack() tea.Msg {
	switch {
	case !p.Required:
		return Close{}
	case p.search.Value() == "":
		return event.Quit{}
	}
	p.search.Reset()
	p.showAll()
	return nil
}

func (p *Picker) showAll() {
	p.list.ResetFilter()
	p.list.GoToStart()
}

// takeMouse scrolls with the wheel, and chooses what is clicked.
func (p *Picker) takeMouse(msg tea.MouseMsg) tea.Msg {
	mouse := msg.Mouse()
	switch rows := keys.WheelRows(mouse.Button); {
	case rows > 0:
		p.list.CursorDown()
	case rows < 0:
		p.list.CursorUp()
	}
	from, to := p.list.Paginator.GetSliceBounds(len(p.list.VisibleItems()))
	index := from + mouse.Y - p.rows.Y
	_, isClick := msg.(tea.MouseClickMsg)
	onChoice := p.rows.Contains(image.Pt(mouse.X, mouse.Y)) && index < to
	if isClick && mouse.Button == tea.MouseLeft && onChoice {
		p.list.Select(index)
		return p.choose()
	}
	return nil
}

func (p *Picker) pageDown() {
	if p.list.Paginator.OnLastPage() {
		p.list.GoToEnd()
	} else {
		p.list.NextPage()
	}
}

func (p *Picker) pageUp() {
	if p.list.Paginator.OnFirstPage() {
		p.list.GoToStart()
	} else {
		p.list.PrevPage()
	}
}

func (p *Picker) editSearch(msg tea.Msg) {
	before := p.search.Value()
	p.search, _ = p.search.Update(msg)
	switch typed := p.search.Value(); typed {
	case before:
	case "": // with an empty filter, the list would give every item the index 0
		p.showAll()
	default:
		p.list.SetFilterText(typed)
	}
}

// command returns the name of a key, or "" if the message is text for the search.
func (p *Picker) command(msg tea.Msg) string {
	press, isKey := msg.(tea.KeyPressMsg)
	searching := p.SearchOnly || p.search.Value() != ""
	if !isKey || press.Text != "" && searching {
		return ""
	}
	return press.String()
}

func (p *Picker) choose() tea.Msg {
	picked := Picked{Index: -1, Name: p.search.Value()}
	if item := p.list.SelectedItem(); item != nil {
		picked = Picked{Index: p.list.GlobalIndex(), Name: item.FilterValue()}
	} else if p.Required {
		return nil
	}
	return event.All{Close{}, p.message(picked)}
}

// Rows implements Overlay.
func (*Picker) Rows(available int) int { return available }

// Draw implements Overlay.
func (p *Picker) Draw(c *plot.Canvas, r plot.Rect) (string, *tea.Cursor) {
	inside := r.Inside()
	p.rows = inside
	p.list.SetSize(inside.W, inside.H)
	matches := p.list.VisibleItems()
	from, to := p.list.Paginator.GetSliceBounds(len(matches))
	row := choiceRow{theme: c.Theme}
	for _, item := range matches[from:to] {
		row.nameWidth = max(row.nameWidth, plot.Width(item.FilterValue()))
	}
	p.list.SetDelegate(row)

	panel := plot.Panel{Rect: r, Title: p.title}
	shown := to - from
	if total := len(p.list.Items()); shown < total {
		panel.Note = words.Count(shown) + " of " + words.Count(total)
	}
	c.Draw(panel)
	if shown > 0 {
		c.Paste(inside.X, inside.Y, p.list.View())
	}

	if p.search.Value() != "" {
		fitInput(&p.search, c.Theme, r.W-plot.Width(p.search.Prompt)-2)
		return p.search.View(), cursorAt(&p.search, 0, c.Height-1)
	}
	leave := keys.Hint{Label: "esc", Text: "back"}
	if p.Required {
		leave = keys.Hint{Label: "q", Text: "quit"}
	}
	return keys.HintLine(c.Theme,
		keys.Hint{Label: "↑↓", Text: "move"},
		keys.Hint{Label: "enter", Text: "choose"},
		keys.Hint{Label: "type", Text: "to search"},
		leave,
	), nil
}

// choiceRow is the list.ItemDelegate that draws a choice on one row.
type choiceRow struct {
	theme     *plot.Theme
	nameWidth int
}

func (choiceRow) Height() int                         { return 1 }
func (choiceRow) Spacing() int                        { return 0 }
func (choiceRow) Update(tea.Msg, *list.Model) tea.Cmd { return nil }

func (r choiceRow) Render(w io.Writer, l list.Model, index int, item list.Item) {
	choice, isChoice := item.(Choice)
	if !isChoice {
		return
	}
	name := choice.Name + strings.Repeat(" ", r.nameWidth-plot.Width(choice.Name)+2)
	row := "  " + name + r.theme.Style(plot.Faint).Render(choice.About)
	if index == l.Index() {
		row = r.theme.Style(plot.Accent).Render("› "+name) + choice.About
	}
	_, _ = io.WriteString(w, ansi.Truncate(row, l.Width(), "…")) // the list writes to memory
}
