/** The system's errors about files, as messages. */
import { InputError } from './error.js';
import { printable } from './words.js';

export const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'a part of the path is not a folder',
  EISDIR: 'it is a folder',
  EEXIST: 'a file has that name',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
};

export function failure(verb: 'read' | 'write', path: string, cause: string): InputError {
  return new InputError(`Cannot ${verb} ${printable(path)}: ${cause}.`, { code: 'file' });
}

/** An error of the system as one that names the file and the cause. Any other error stays as it is. */
export function fileError(verb: 'read' | 'write', path: string, error: unknown): Error {
  const { code, message } = error as Error & { code?: string };
  return code && !(error instanceof InputError)
    ? failure(verb, path, CAUSES[code] ?? printable(message))
    : (error as Error);
}

/** Does something to a file at once, and throws its error as `fileError` has it. */
export function attempt<T>(verb: 'read' | 'write', path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw fileError(verb, path, error);
  }
}
