interface Layout<T> {
  readonly size: number;
  new (buffer: ArrayBufferLike, start: number, size: number): T;
}

/** One of the compiled code's records. Its bytes are JavaScript's, so the collector frees them. */
export class Struct extends DataView<ArrayBufferLike> {
  static zeroed<T>(this: Layout<T>): T {
    // biome-ignore lint/complexity/noThisInStatic: it is the subclass, which knows its size
    return new this(new ArrayBuffer(this.size), 0, this.size);
  }

  clone(): this {
    const Same = this.constructor as unknown as Layout<this>;
    return new Same(bytesOf(this).slice().buffer, 0, Same.size);
  }

  protected member<T>(Member: Layout<T>, offset: number): T {
    return new Member(this.buffer, this.byteOffset + offset, Member.size);
  }
}

export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}
