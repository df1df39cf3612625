package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"

	"rf-exp.example/rf-exp.git/core/metrics"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/internal/words"
)

func runTables(run results.Run) []Table {
	head := func(title string) string { return caption(title, run.Split, run.Simulated) }
	scores := scoreTable("scores", head(run.Model+" on the test set"), run.Test.Scores)
	epochs := words.Count(len(run.Epochs), "epoch")
	if run.KeptEpoch < len(run.Epochs) {
		epochs += fmt.Sprintf(" (the weights are those of epoch %d)", run.KeptEpoch)
	}
	scores.Notes = append(scores.Notes, fmt.Sprintf("%s, %s. %s.", words.Count(run.Parameters, "parameter"), epochs, windowCounts(run.Windows)))
	if all := run.Test.OverTime; len(all) > 0 {
		whole := all[len(all)-1]
		scores.Notes = append(scores.Notes, fmt.Sprintf("A vote over each recording's test windows is right in %s of %s.", score(whole.Accuracy), words.Count(whole.Count, "case")))
	}
	scores.Notes = slices.Concat(scores.Notes, intervalNotes(run), run.Notes)
	if run.Published != nil {
		addPublished(&scores, run.Test.Scores, run.Published)
	}
	tables := []Table{scores, confusionTable(head("Confusion: rows are true, columns predicted"), run.Test.Scores)}
	for i, view := range run.Test.Views {
		tables = append(tables, scoreTable(fmt.Sprint("view-", i), head("The same answers by "+view.Name), view.Scores))
	}
	return tables
}

func windowCounts(w results.Windows) string {
	return fmt.Sprintf("Windows: %s train, %s validation, %s test", comma(w.Train), comma(w.Validation), comma(w.Test))
}

func scoreTable(name, caption string, scores metrics.Scores) Table {
	table := Table{Name: name, Caption: caption, Header: []string{"Class", "Precision", "Recall", "F1", "Support"}, Text: 1}
	support := 0
	for _, class := range scores.Classes {
		table.Rows = append(table.Rows, []string{class.Name, score(class.Precision), score(class.Recall), score(class.F1), strconv.Itoa(class.Support)})
		support += class.Support
	}
	table.Footer = []string{"Accuracy", "", "", score(scores.Accuracy), strconv.Itoa(support)}
	return table
}

// addPublished puts a paper's figures beside a score table's, and the deviations under it.
func addPublished(table *Table, scores metrics.Scores, paper *spec.Paper) {
	table.Header = append(table.Header, "Published precision", "Published recall", "Published F1")
	for i, class := range scores.Classes {
		cells := []string{"", "", ""}
		if figures, ok := paper.Classes[class.Name]; ok {
			for k, figure := range figures {
				cells[k] = fmt.Sprintf("%.2f", figure)
			}
		}
		table.Rows[i] = slices.Concat(table.Rows[i], cells)
	}
	table.Footer = append(table.Footer, "", "", fmt.Sprintf("%.2f", paper.Accuracy))
	table.Notes = append(table.Notes, fmt.Sprintf("The published figures are from %s.", paper.Citation))
	if paper.Remark != "" {
		table.Notes = append(table.Notes, paper.Remark)
	}
	table.Notes = append(table.Notes, "Our deviations:")
	for _, deviation := range paper.Deviations {
		table.Notes = append(table.Notes, "  - "+deviation)
	}
}

// confusionTable numbers its classes, since their names would make the columns too wide.
func confusionTable(caption string, scores metrics.Scores) Table {
	table := Table{Name: "confusion", Caption: caption, Header: []string{"Class"}, Text: 1}
	for i, class := range scores.Classes {
		number := "#" + strconv.Itoa(i+1)
		table.Header = append(table.Header, number)
		row := []string{number + " " + class.Name}
		for _, count := range scores.Confusion[i] {
			row = append(row, strconv.Itoa(count))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func comma[N int | int64](n N) string { return humanize.Comma(int64(n)) }
