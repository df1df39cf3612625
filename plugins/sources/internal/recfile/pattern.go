package recfile

import (
	"fmt"
	"regexp"
	"strings"

	"rf-exp.example/rf-exp.git/sdk"
)

var patternPart = regexp.MustCompile(`\{[^{}/]+\}|\*|[^{*]+|\{`)

// compilePattern turns "{protocol}/{site}_*" into a match for the end of a path, and lists its names.
func compilePattern(pattern string) (*regexp.Regexp, []string, error) {
	expression, names := "(?:^|/)", []string{}
	for _, part := range patternPart.FindAllString(strings.ReplaceAll(pattern, `\`, "/"), -1) {
		switch {
		case part == "*":
			expression += "[^/]*"
		case len(part) > 2 && part[0] == '{':
			expression, names = expression+"([^/]+?)", append(names, strings.TrimSpace(part[1:len(part)-1]))
		default:
			expression += regexp.QuoteMeta(part)
		}
	}
	if len(names) == 0 {
		return nil, nil, fmt.Errorf("the pattern %q names no label; write one as in \"{protocol}/*\"", pattern)
	}
	compiled, err := regexp.Compile(expression + "$")
	return compiled, names, err
}

func labelByPattern(found []Found, pattern string) error {
	compiled, names, err := compilePattern(pattern)
	if err != nil {
		return err
	}
	for i, f := range found {
		var values []string
		for _, alias := range f.aliases() {
			if values = compiled.FindStringSubmatch(alias); values != nil {
				break
			}
		}
		if values == nil {
			return fmt.Errorf("%s does not end as the pattern %q says; mend the pattern, or give the file a group of its own", f.Where(), pattern)
		}
		for k, name := range names {
			found[i].Labels = found[i].Labels.With(sdk.Labels{name: values[k+1]})
		}
	}
	return nil
}
