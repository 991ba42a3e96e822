// An npm registry on loopback that serves the tarballs in one folder, so that OpenCode installs them as it would for a user.
// It serves the folder's other files as a release does.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";

export async function startRegistry(folder) {
  const routes = new Map();
  const server = createServer(({ url }, response) =>
    response.writeHead(routes.has(url) ? 200 : 404).end(routes.get(url) ?? "{}"),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}`;
  for (const file of fs.readdirSync(folder)) {
    const bytes = fs.readFileSync(join(folder, file));
    routes.set(`/${file}`, bytes);
    if (!file.endsWith(".tgz")) continue;
    const manifest = JSON.parse(execFileSync("tar", ["-xzOf", join(folder, file), "package/package.json"]));
    const dist = {
      tarball: `${url}/${file}`,
      integrity: `sha512-${createHash("sha512").update(bytes).digest("base64")}`,
    };
    const { name, version } = manifest;
    routes.set(
      `/${name}`,
      JSON.stringify({ name, "dist-tags": { latest: version }, versions: { [version]: { ...manifest, dist } } }),
    );
  }
  return { url, stop: () => server.close().closeAllConnections() };
}
