package bot

import "errors"

func readBuiltIn(string) ([]byte, error) { return nil, errors.ErrUnsupported }
