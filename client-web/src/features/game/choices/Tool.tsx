import { Icon, type IconName } from "../../../shared/ui/Icon";
import { notify } from "../../../shared/ui/notices";

interface Props {
  icon: IconName;
  label: string;
  /** Dims the tool, and is what a tap then says. */
  whyNot?: string;
  onClick: () => unknown;
}

/** A small button beside the moves. */
export function Tool({ icon, label, whyNot, onClick }: Props) {
  return (
    <button
      type="button"
      class="tool"
      aria-disabled={Boolean(whyNot)}
      onClick={() => (whyNot ? notify(whyNot) : onClick())}
    >
      <Icon name={icon} />
      {label}
    </button>
  );
}
