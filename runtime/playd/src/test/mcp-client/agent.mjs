// An agent's day, through the official TypeScript SDK with its default timeouts: each transport with each generation of
// the protocol, side by side. Usage: agent.mjs URL FOLDER PLAYD_COMMAND..., with the tokens in TOKEN and SESSION_TOKEN.
// With PATIENT set, it also outlasts the minute that the SDK waits for an answer.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const [url, folder, command, ...args] = process.argv.slice(2);
const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==';

execSync(`printf 'customer,amount\\r\\n1,10.5\\r\\n2,4\\r\\n1,7\\r\\n' > orders.csv
  sqlite3 shop.db "create table customers(id integer, name text); insert into customers values (1, 'Zoë'), (2, 'Li')"
  zip -q data.zip orders.csv shop.db`, { cwd: folder });

class Agent {
  constructor(client) {
    this.client = client;
  }

  async result(name, parameters, options) {
    const result = await this.client.callTool({ name, arguments: { session: this.session, ...parameters } }, options);
    assert.ok(!result.isError, JSON.stringify(result));
    return result;
  }

  async call(name, parameters, options) {
    return (await this.result(name, parameters, options)).structuredContent;
  }

  async write(files) {
    for (const [path, content] of Object.entries(files)) {
      await this.call('write_file', { path, content });
    }
  }

  // A first build can take minutes on a busy machine, so it asks for progress.
  async sh(line, directory, status = 0) {
    const parameters = { command: line, directory, timeoutSeconds: 900 };
    const ran = await this.call('run_command', parameters, { onprogress() {}, resetTimeoutOnProgress: true });
    assert.equal(ran.run.exitStatus, status, JSON.stringify(ran));
    return ran.stdout;
  }
}

async function fixAPytestProject(agent) {
  await agent.write({
    'stats/stats.py': 'def median(values):\n    return sorted(values)[len(values) // 2]\n',
    'stats/test_stats.py': `import pytest
from stats import median


@pytest.mark.parametrize("values, expected", [([3, 1, 2], 2), ([4, 1, 2, 3], 2.5)])
def test_median(values, expected):
    assert median(values) == expected
`,
  });
  assert.match(await agent.sh('pytest -q', 'stats', 1), /assert 3 == 2\.5[^]*1 failed, 1 passed/);
  const { content } = await agent.call('read_file', { path: 'stats/stats.py' });
  const fix = 'ordered = sorted(values)\n    return (ordered[len(values) // 2] + ordered[(len(values) - 1) // 2]) / 2';
  await agent.write({ 'stats/stats.py': content.replace(/return .*/, fix) });
  assert.match(await agent.sh('python3 -m pytest -q', 'stats'), /2 passed/);
}

async function analyseAZip(agent) {
  await agent.call('write_file', { path: 'data.zip', contentBase64: readFileSync(`${folder}/data.zip`, 'base64') });
  assert.match(await agent.sh('unzip data.zip -d data && file data/*'), /SQLite 3/);
  const query = 'select name, sum(amount) from orders join customers on id = customer group by name order by 2 desc';
  assert.equal(await agent.sh(`sqlite3 shop.db '.import --csv orders.csv orders' '${query}'`, 'data'), 'Zoë|17.5\nLi|4\n');
  const total = "import csv; print(sum(float(row['amount']) for row in csv.DictReader(open('orders.csv'))))";
  assert.equal(await agent.sh(`python3 -c "${total}"`, 'data'), '21.5\n');

  await agent.sh(`echo ${PNG} | base64 -d > plot.png`, 'data');
  const { content } = await agent.result('read_file', { path: 'data/plot.png' });
  assert.deepEqual(content[1], { type: 'image', mimeType: 'image/png', data: PNG });
}

async function getCoverage(agent) {
  await agent.write({
    'sign/go.mod': 'module example.com/sign\n\ngo 1.26\n',
    'sign/sign.go': 'package sign\n\nfunc Of(n int) int {\n\tif n < 0 {\n\t\treturn -1\n\t}\n\treturn 1\n}\n',
    'sign/sign_test.go': 'package sign\n\nimport "testing"\n\nfunc TestOf(t *testing.T) {\n\tif Of(2) != 1 {\n\t\tt.Fail()\n\t}\n}\n',
  });
  const report = await agent.sh('go test -coverprofile=cover.out ./... && go tool cover -func=cover.out', 'sign');
  assert.match(report, /coverage: 66\.7% of statements[^]*sign\.go:3:\s+Of\s+66\.7%/);
}

// The job cannot end before the agent has seen its first line.
async function followADetachedJob(agent, seconds) {
  const job = `echo begun; sleep ${seconds}; until [ -e ~/seen ]; do sleep 1; done; echo ended`;
  const { id } = await agent.call('run_command', { command: job, detach: true, timeoutSeconds: 900 });
  let output = '';
  let page = { running: true };
  while (page.running) {
    page = await agent.call('read_output', { run: id, stdoutOffset: page.stdoutNextOffset, waitSeconds: 30, until: 'output' });
    output += page.stdout;
    if (page.stdout === 'begun\n') {
      await agent.write({ seen: '' });
    }
  }
  assert.equal(output, 'begun\nended\n');
  assert.ok(page.run.exitStatus === 0 && page.run.durationMillis >= seconds * 1000, JSON.stringify(page));
}

async function outlastTheClientsMinute(agent) {
  assert.equal(await agent.sh('sleep 70; echo done'), 'done\n');
}

async function timeOutAndLoseNothing(agent) {
  const line = 'echo so far; sleep 100';
  await assert.rejects(agent.call('run_command', { command: line }), /timed out/i);
  for (let run; ; await new Promise((resolve) => setTimeout(resolve, 500))) {
    if ((run = (await agent.call('list_runs', { limit: 100 })).runs.find((each) => each.command === line))) {
      assert.equal(run.ending, 'cancelled');
      assert.equal((await agent.call('read_output', { run: run.id })).stdout, 'so far\n');
      return;
    }
  }
}

// The waits overlap. The builds take turns, so that all but the first find theirs in the cache.
let turn = Promise.resolve();

async function work(name, mode, transport) {
  const client = new Client({ name, version: '1' }, { versionNegotiation: { mode } });
  await client.connect(transport, { timeout: 600_000 });
  const agent = new Agent(client);
  if ((await client.listTools()).tools.some((tool) => tool.name === 'create_session')) {
    agent.session = (await agent.call('create_session', { labels: { agent: name } })).id;
  }
  turn = turn.then(async () => {
    await analyseAZip(agent);
    await getCoverage(agent);
    await fixAPytestProject(agent);
  });
  const waits = process.env.PATIENT
    ? [followADetachedJob(agent, 90), outlastTheClientsMinute(agent), timeOutAndLoseNothing(agent)]
    : [followADetachedJob(agent, 1)];
  await Promise.all([...waits, turn]);
  console.log(`${name} ${client.getNegotiatedProtocolVersion()}: done`);
  await client.close();
}

const stdio = (state) => new StdioClientTransport({ command, args: [...args, '--state', `${folder}/${state}`], env: process.env });
const http = (token) => new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers: { Authorization: `Bearer ${token}` } } });
const stateless = { pin: '2026-07-28' };

await Promise.all([
  work('stdio', 'legacy', stdio('first')),
  work('stdio', stateless, stdio('second')),
  work('http', 'legacy', http(process.env.SESSION_TOKEN)),
  work('http', stateless, http(process.env.TOKEN)),
]);
