/** One end of the line between a worker and its owner. */
export interface Port<In, Out> {
  post(message: Out): void;
  listen(listener: (message: In) => void): void;
  close(): void;
}

export interface WorkerPort<In, Out> extends Port<In, Out> {
  /** Whether the worker keeps a Node process alive. */
  hold(isHeld: boolean): void;
  onFailure(listener: (reason: string) => void): void;
}
