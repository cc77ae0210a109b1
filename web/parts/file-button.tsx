import type { JSX } from 'preact';

interface FileButtonProps {
  readonly title: string;
  readonly isMain?: boolean;
  readonly onChoose: (file: File) => void;
}

export function FileButton({ title, isMain, onChoose }: FileButtonProps): JSX.Element {
  return (
    <label class={isMain ? 'button main' : 'button'}>
      {title}
      <input
        type="file"
        class="unseen"
        onChange={({ currentTarget }) => {
          const [file] = currentTarget.files!;
          if (file) onChoose(file);
          // Else the same file, once mended, could not be chosen again.
          currentTarget.value = '';
        }}
      />
    </label>
  );
}
