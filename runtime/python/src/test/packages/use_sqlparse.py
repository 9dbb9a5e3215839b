import sqlparse

print(sqlparse.format("select a, count(*) from t join u on t.id=u.id where x>1 group by a", reindent=True, keyword_case="upper"))
print(sqlparse.split("select 1; select ';'"), sqlparse.parse("insert into t values (1)")[0].get_type())
