/** A slow line may take as long as it needs, but a silent one is given up. */
export async function download(address: string | URL, timeout: number) {
  const watch = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const waitAnew = () => {
    clearTimeout(timer);
    timer = setTimeout(() => watch.abort(), timeout);
  };
  try {
    waitAnew();
    const response = await fetch(address, { signal: watch.signal });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const watched = new TransformStream({
      transform(chunk, out) {
        waitAnew();
        out.enqueue(chunk);
      },
    });
    return new Uint8Array(await new Response(response.body?.pipeThrough(watched)).arrayBuffer());
  } catch (error) {
    throw watch.signal.aborted ? new Error(`the server was silent for ${timeout} ms`) : error;
  } finally {
    clearTimeout(timer);
  }
}
