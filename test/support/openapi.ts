import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';

/** Set DISCORD_OPENAPI to Discord's openapi.json to hold every request body against it. */
const file = process.env.DISCORD_OPENAPI;
const spec = file ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
const ajv =
  spec && new Ajv2020({ strict: false, validateFormats: false, inlineRefs: false }).addSchema(spec, 'discord');

/** The file types this permission set as an integer, though Discord's docs and discord.js both send a string. */
const asInSpec = (body) =>
  JSON.parse(JSON.stringify(body), (key, value) =>
    key === 'default_member_permissions' && value ? Number(value) : value,
  );

export function openApiProblem({ method, path, body }): string | undefined {
  if (!spec || body === undefined) return undefined;
  const verb = method.toLowerCase();
  const route = Object.keys(spec.paths)
    .filter(
      (template) => spec.paths[template][verb] && new RegExp(`^${template.replace(/\{\w+\}/g, '[^/]+')}$`).test(path),
    )
    .sort((a, b) => a.split('{').length - b.split('{').length)[0];
  if (!route) return `${method} ${path} is not in Discord's OpenAPI file`;
  const pointer = ['paths', route, verb, 'requestBody', 'content', 'application/json', 'schema'];
  const validate = ajv.getSchema(
    `discord#/${pointer.map((part) => encodeURIComponent(part.replaceAll('/', '~1'))).join('/')}`,
  );
  return validate(asInSpec(body)) ? undefined : `${method} ${route}: ${ajv.errorsText(validate.errors).slice(0, 500)}`;
}
