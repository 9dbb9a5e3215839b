module quota

go 1.26
