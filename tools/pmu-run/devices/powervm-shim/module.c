// SPDX-License-Identifier: GPL-2.0-only
/*
 * Puts the shim under the drivers of a kernel that is already built. They have given up at boot, as
 * QEMU did not answer. This module takes over their hypercalls with a kprobe, and starts them again.
 */
#include <linux/kprobes.h>
#include <linux/module.h>

#include "hypervisor.c"

/* A kprobe at the very start of a function is moved, so would not tell where that is. This one stays. */
#define LOOKUP_OFFSET 16

static int intercept(struct kprobe *probe, struct pt_regs *regs)
{
	unsigned long *gpr = regs->gpr;
	long status = powervm_shim_hcall(gpr[3], gpr[4], gpr[5], gpr[6], gpr[7]);

	/* Any other call goes on to QEMU. */
	if (status == H_FUNCTION)
		return 0;
	regs_set_return_value(regs, status);
	regs_set_return_ip(regs, regs->link);
	return 1;
}

/*
 * The kernel turns a probe without a post_handler into a jump, which ignores the address that
 * intercept() sets. This empty one prevents that.
 */
static void after_instruction(struct kprobe *probe, struct pt_regs *regs, unsigned long flags)
{
}

static struct kprobe hcall_probe = {
	.symbol_name = "plpar_hcall_norets",
	.pre_handler = intercept,
	.post_handler = after_instruction,
};

/* The drivers' init functions are static. A kprobe is a module's only way to find one. */
static int call_by_name(const char *name)
{
	struct kprobe lookup = {
		.symbol_name = name,
		.offset = LOOKUP_OFFSET,
		.flags = KPROBE_FLAG_DISABLED,
	};
	int error = register_kprobe(&lookup);
	int (*init)(void);

	if (error)
		return error;
	init = (void *)lookup.addr - LOOKUP_OFFSET;
	unregister_kprobe(&lookup);
	return init();
}

static int __init powervm_shim_init(void)
{
	int error = register_kprobe(&hcall_probe);

	if (error)
		return error;
	/* The probe now points into this module, which therefore must stay. */
	if (call_by_name("hv_24x7_init") || call_by_name("hv_gpci_init"))
		pr_err("powervm_shim: cannot start the drivers\n");
	return 0;
}
module_init(powervm_shim_init);

MODULE_DESCRIPTION("A stand-in for PowerVM's performance calls");
MODULE_LICENSE("GPL");
