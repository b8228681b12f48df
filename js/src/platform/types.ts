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

/** All that differs between a browser and Node. */
export interface Platform {
  readFile(address: string | URL, timeout: number): Promise<Uint8Array<ArrayBuffer>>;
  inflate(packed: Uint8Array): Promise<Uint8Array>;
  startWorker<In, Out>(address: string | URL): WorkerPort<In, Out>;
  /** For a worker. */
  ownerPort<In, Out>(): Port<In, Out>;
  /** Lets messages in. */
  breathe(): Promise<void>;
}
