package monitor

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"rf-exp.example/rf-exp.git/internal/words"
)

// Terminal codes: the first clears the line, and the second shows a line without wrapping it.
const (
	clearLine = "\r\x1b[K"
	unwrapped = "\x1b[?7l%s\x1b[?7h"
)

// Printer is the [Output] that writes each event at once, as a JSON line or as a row of a table.
type Printer struct {
	Events, Notices io.Writer
	JSON            bool
	// Live has each report of a transmission replace the one before. It needs a terminal.
	Live bool
	// Classes sets the width of their column.
	Classes []string

	mutex sync.Mutex
	// open says that the cursor is in a row that will be replaced.
	headed, open bool
}

// Event prints an event.
func (p *Printer) Event(e Event) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.JSON {
		return json.NewEncoder(p.Events).Encode(e)
	}
	text, row := p.takeBack(), p.row(e)
	if !p.headed {
		p.headed = true
		text += p.line("Time (UTC)", "Start s", "Duration s", "MHz", "Class", "Confidence", "Power dB", "Remarks") + "\n"
	}
	if p.open = p.Live && e.Ongoing; p.open {
		text += fmt.Sprintf(unwrapped, row)
	} else {
		text += row + "\n"
	}
	_, err := io.WriteString(p.Events, text)
	return err
}

// Notice prints a line with the time of day.
func (p *Printer) Notice(text string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	fmt.Fprint(p.Events, p.takeBack())
	fmt.Fprintln(p.Notices, time.Now().UTC().Format(time.RFC3339), text)
}

func (p *Printer) takeBack() string {
	if !p.open {
		return ""
	}
	p.open = false
	return clearLine
}

func (p *Printer) row(e Event) string {
	when, frequency := "-", "-"
	if e.Time != nil {
		when = e.Time.Format("2006-01-02 15:04:05.000")
	}
	if e.CenterHz != nil {
		frequency = fmt.Sprintf("%.3f", *e.CenterHz/1e6)
	}
	var remarks []string
	if e.Simulated {
		remarks = append(remarks, "SIMULATED")
	}
	if e.Ongoing {
		remarks = append(remarks, "ongoing")
	}
	if e.Alert != nil {
		remarks = append(remarks, "ALERT "+*e.Alert)
	}
	return p.line(when, fmt.Sprintf("%.4f", e.StartS), fmt.Sprintf("%.4f", e.DurationS), frequency, e.Class,
		fmt.Sprintf("%.3f", e.Confidence), fmt.Sprintf("%.1f", e.PowerDB), strings.Join(remarks, ", "))
}

func (p *Printer) line(when, start, length, frequency, class, confidence, power, remarks string) string {
	widest := slices.MaxFunc(append([]string{"Class"}, p.Classes...), func(a, b string) int { return len(a) - len(b) })
	return strings.TrimSpace(fmt.Sprintf("%-23s %11s %11s %9s  %-*s %11s %9s  %s", when, start, length, frequency, len(widest), class, confidence, power, remarks))
}

// String gives the summary as a sentence.
func (s Summary) String() string {
	return fmt.Sprintf("Read %.3f s of air and skipped %.3f s: %s, %s, %s classified",
		s.ReadS, s.SkippedS, words.Count(s.Events, "event"), words.Count(s.Alerts, "alert"), words.Count(s.Windows, "window"))
}
