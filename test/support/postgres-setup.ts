import { createPostgres } from './postgres-server.js';

export default async function setup(project) {
  const server = await createPostgres();
  server.start();
  project.provide('postgresUrl', server.url);
  return server.remove;
}
