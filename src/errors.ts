/** An error whose `code` tells a program what kind it is. */
export abstract class CodedError<Code extends string> extends Error {
  constructor(
    readonly code: Code,
    message: string,
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Whether the operating system refused something, as a full disk or a missing permission does. */
export const isSystemError = (error: unknown): error is Error => error instanceof Error && "syscall" in error;
