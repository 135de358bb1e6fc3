import { fileProblem } from '../../cli/read-text.js';
import { UserError } from '../../cli/user-error.js';
import { StoreError } from '../../store/store.js';
import { storeFailure } from '../store-failure.js';

const FILE_CALLS = ['open', 'read', 'write', 'rename', 'fsync', 'mkdir', 'scandir', 'copyfile'];

/** For a `catch`. Whether a failure is about a backup's file or the store, it becomes one sentence that starts with `what`. */
export const failing =
  (what: string) =>
  (error: unknown): never => {
    if (error instanceof StoreError) throw new UserError(`${what}: ${error.message.replace(/\.$/, '')}.`);
    const { syscall = '', code } = error as NodeJS.ErrnoException;
    if (FILE_CALLS.includes(syscall) && !/^ECONN|^EPIPE|^ETIMEDOUT/.test(`${code}`))
      throw new UserError(`${what}: ${fileProblem(error) ?? code}.`);
    throw storeFailure(error);
  };
