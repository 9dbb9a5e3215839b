module joulebox/helper

go 1.26
