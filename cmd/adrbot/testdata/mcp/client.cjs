// Drives `adrbot mcp` with the official TypeScript client, and prints what came
// back as JSON. The first argument is the checkout.
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");
const { ElicitRequestSchema } = require("@modelcontextprotocol/sdk/types.js");

async function main() {
  const client = new Client({ name: "test", version: "1" }, { capabilities: { elicitation: {} } });
  client.setRequestHandler(ElicitRequestSchema, async () => ({ action: "accept", content: { reason: "It starts in a second." } }));
  await client.connect(new StdioClientTransport({ command: "adrbot", args: ["mcp", process.argv[2]], env: process.env }));

  // Once it has the list, the client checks each result against its tool's schema.
  const { tools } = await client.listTools();
  const seen = { readOnly: tools.filter((tool) => tool.annotations.readOnlyHint).map((tool) => tool.name).sort().join(" ") };
  const calls = {
    decisions_for: { paths: ["db/pool.go"] },
    search_decisions: { query: "why not lib/pq?" },
    get_decision: { number: 1 },
    unlogged_decisions: {},
    log_decision: { title: "Use Vite", chosen: "Vite", rejected: ["webpack"] },
  };
  for (const [name, input] of Object.entries(calls)) {
    const result = await client.callTool({ name, arguments: input });
    seen[name] = JSON.stringify(result.structuredContent ?? result);
  }
  await client.close();
  console.log(JSON.stringify(seen));
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
